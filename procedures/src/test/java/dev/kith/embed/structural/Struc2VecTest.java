package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class Struc2VecTest {
    @Test
    void theCentreAndALeafOfAStarAreAsFarApartAsByHand() {
        DegreeRings rings = rings(Graphs.star(3), 2);
        assertThat(distance(rings, 0, 1, 0)).isCloseTo(4.0 / 3, within(1e-12));
        assertThat(distance(rings, 0, 1, 1)).isCloseTo(4, within(1e-12));
        assertThat(distance(rings, 0, 1, 2))
                .as("nothing is two hops from the centre")
                .isInfinite();
    }

    @Property(tries = 25, seed = "1")
    void distancesEqualThoseOfListedWalksAndAFullWarpingTable(@ForAll long seed) {
        TestGraph graph = Graphs.any(10, seed).simple();
        double[][] a = graph.matrix();
        DegreeRings rings = rings(graph, 3);
        for (int ring = 1; ring <= 3; ring++) {
            for (int u = 0; u < a.length; u++) {
                for (int v = 0; v < a.length; v++) {
                    assertThat(distance(rings, u, v, ring))
                            .isCloseTo(warp(ends(a, u, ring), ends(a, v, ring)), within(1e-9));
                }
            }
        }
    }

    @Test
    void eachHopSeesOneNodeFartherAlongTheBarbell() {
        assertThat(IntStream.rangeClosed(0, 3)
                        .map(depth -> rings(Graphs.barbell().graph(), depth).classCount()))
                .containsExactly(3, 4, 5, 6);
    }

    @Test
    void inOneLayerStepsFollowTheExponentialOfTheDistance() {
        // The classes are the degrees 1, 2, 3 and 4, and each is a candidate of the others.
        DegreeRings rings = rings(Graphs.stars(2, 4).graph(), 0);
        LayeredWalks walks = Jobs.run(job -> new LayeredWalks(rings, 200_000, 1, 1, job));
        int[] walk = new int[walks.maxLength()];
        walks.write(0, new SplittableRandom(1), walk);
        double[] seen = new double[4];
        IntStream.range(1, walk.length).filter(i -> walk[i - 1] == 0).forEach(i -> seen[walk[i]]++);
        double[] odds = {0, Math.exp(-2.0 / 3), Math.exp(-4.0 / 3), Math.exp(-2)};
        double steps = Arrays.stream(seen).sum();
        for (int to = 0; to < 4; to++) {
            assertThat(seen[to] / steps)
                    .isCloseTo(odds[to] / Arrays.stream(odds).sum(), within(2 / Math.sqrt(steps)));
        }
    }

    @Test
    void whoIsLinkedToWhomDoesNotMatterWhereTheRingsAgree() {
        float[][] oneRing = embed(Graphs.houses(12).graph());
        float[][] twoRings =
                embed(Graphs.houses(4).graph().beside(Graphs.houses(8).graph()));
        assertThat(Arrays.stream(twoRings).map(Arrays::toString).sorted().toList())
                .isEqualTo(Arrays.stream(oneRing).map(Arrays::toString).sorted().toList());
    }

    @Test
    void theTwoLeadersOfTheKarateClubAreMoreAlikeThanALeaderAndHisFollowers() {
        float[][] rows = embed(Graphs.karate());
        for (int follower : new int[] {11, 12, 17, 21}) {
            assertThat(Scores.cosine(rows[0], rows[33])).isGreaterThan(Scores.cosine(rows[0], rows[follower]));
        }
    }

    /** The rounded degree at the end of each walk that never turns back, with how often it occurs. */
    private static SortedMap<Integer, Integer> ends(double[][] a, int start, int steps) {
        TreeMap<Integer, Integer> ends = new TreeMap<>();
        walk(a, -1, start, steps, ends);
        return ends;
    }

    private static void walk(double[][] a, int previous, int node, int steps, SortedMap<Integer, Integer> ends) {
        if (steps == 0) {
            int[] rounded = {0, 1, 2, 3, 4, 4, 6, 6, 8, 8};
            ends.merge(rounded[(int) Arrays.stream(a[node]).sum()], 1, Integer::sum);
            return;
        }
        for (int next = 0; next < a.length; next++) {
            if (a[node][next] > 0 && next != previous) {
                walk(a, node, next, steps - 1, ends);
            }
        }
    }

    private static double warp(SortedMap<Integer, Integer> a, SortedMap<Integer, Integer> b) {
        if (a.isEmpty() || b.isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        double[][] table = new double[a.size() + 1][b.size() + 1];
        Arrays.stream(table).forEach(row -> Arrays.fill(row, Double.POSITIVE_INFINITY));
        table[0][0] = 0;
        List<Integer> xs = List.copyOf(a.keySet());
        List<Integer> ys = List.copyOf(b.keySet());
        for (int i = 0; i < xs.size(); i++) {
            for (int j = 0; j < ys.size(); j++) {
                int x = xs.get(i);
                int y = ys.get(j);
                double cost = Math.abs(x - y) / (Math.min(x, y) + 0.5) * Math.max(a.get(x), b.get(y));
                table[i + 1][j + 1] = cost + Math.min(table[i][j], Math.min(table[i][j + 1], table[i + 1][j]));
            }
        }
        return table[a.size()][b.size()];
    }

    private static double distance(DegreeRings rings, int u, int v, int ring) {
        return rings.new Warper().distance(rings.classOfEachNode()[u], rings.classOfEachNode()[v], ring);
    }

    private static DegreeRings rings(TestGraph graph, int depth) {
        return Jobs.run(job -> new DegreeRings(graph.build(job), depth, job));
    }

    private static float[][] embed(TestGraph graph) {
        return graph.run(new Struc2Vec(), Config.DEFAULTS).rows();
    }
}
