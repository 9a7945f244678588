package dev.kith.role.equivalence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.graph.Features;
import dev.kith.graph.Groups;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EquivalencesTest {
    private static final Equivalence EXACT = StableRoles.exact();
    private static final Equivalence REGULAR = StableRoles.regular();
    private static final Equivalence AUTOMORPHIC = new Automorphic();

    /** From the finest to the coarsest. */
    private static final List<Equivalence> CHAIN =
            List.of(Twins.strongStructural(), Twins.structural(), AUTOMORPHIC, EXACT, REGULAR);

    private static final Config SEEDED = Config.DEFAULTS.with(Start.SEED_PROPERTY, "start");

    @Property(tries = 400, seed = "1")
    void eachMatchesItsDefinitionAndRefinesTheNext(@ForAll long seed) {
        Random random = new Random(Seeds.mix(seed, 0));
        TestGraph graph = symmetric(random);
        double[][] a = graph.matrix();
        int[] start = random.ints(a.length, 0, random.nextInt(4) == 0 ? 2 : 1).toArray();
        List<int[]> expected = List.of(
                Definitions.strong(a, start),
                Definitions.structural(a, start),
                Definitions.automorphic(a, start),
                Definitions.refined(a, start, false, a.length),
                Definitions.refined(a, start, true, a.length));

        for (int i = 0; i < CHAIN.size(); i++) {
            int[] roles = roles(CHAIN.get(i), graph, start, SEEDED);
            assertThat(Definitions.normalized(roles))
                    .as("method %d on %s", i, graph)
                    .isEqualTo(expected.get(i));
            assertThat(Definitions.refines(roles, expected.get(Math.min(4, i + 1))))
                    .isTrue();
            assertThat(verify(CHAIN.get(i), graph, roles)).isEmpty();
        }
    }

    @Property(tries = 200, seed = "2")
    void aWitnessComesExactlyWhenTheDefinitionIsBroken(@ForAll long seed) {
        Random random = new Random(Seeds.mix(seed, 0));
        TestGraph graph = symmetric(random);
        double[][] a = graph.matrix();
        int[] none = new int[a.length];
        int[] roles = roles(CHAIN.get(random.nextInt(5)), graph, none, SEEDED);
        roles[random.nextInt(a.length)] = roles[random.nextInt(a.length)];
        List<int[]> allowed = List.of(
                Definitions.strong(a, none),
                Definitions.structural(a, none),
                Definitions.automorphic(a, none),
                Definitions.refined(a, roles, false, 1),
                Definitions.refined(a, roles, true, 1));

        for (int i = 0; i < CHAIN.size(); i++) {
            int[] classes = allowed.get(i);
            Optional<Witness> witness = verify(CHAIN.get(i), graph, roles);
            assertThat(witness.isEmpty()).isEqualTo(Definitions.refines(roles, classes));
            witness.ifPresent(pair -> {
                assertThat(roles[pair.first()]).isEqualTo(roles[pair.second()]);
                assertThat(classes[pair.first()]).isNotEqualTo(classes[pair.second()]);
            });
        }
    }

    /** These graphs are long enough for rounds that collect ties rather than scan. */
    @Property(tries = 20, seed = "3")
    void everyDepthMatchesPlainRounds(@ForAll long seed) {
        Random random = new Random(Seeds.mix(seed, 0));
        TestGraph sparse = path(150);
        for (int chord = random.nextInt(6); chord > 0; chord--) {
            sparse.link(random.nextInt(150), random.nextInt(150));
        }
        TestGraph graph = random.nextBoolean() ? sparse.asDirected() : sparse;
        int[] start = new int[150];
        random.ints(2, 0, 150).forEach(node -> start[node] = 1);
        for (int depth : new int[] {1, 2, 3 + random.nextInt(12), 150}) {
            for (Equivalence method : List.of(EXACT, REGULAR)) {
                assertThat(Definitions.normalized(
                                roles(method, graph, start, SEEDED.with(StableRoles.MAX_DEPTH, depth))))
                        .isEqualTo(Definitions.refined(graph.matrix(), start, method.equals(REGULAR), depth));
            }
        }
    }

    @Property(tries = 60, seed = "4")
    void orbitsAreFoundWhereRefinementSeesNothing(@ForAll long seed) {
        TestGraph graph = new TestGraph(11, new ArrayList<>(), true, true);
        for (int cover = 0; cover < 2; cover++) {
            int[] next = Seeds.permutation(Seeds.mix(seed, cover), 11);
            IntStream.range(0, 11).forEach(node -> graph.link(node, next[node]));
        }

        assertThat(count(EXACT, graph)).isOne();
        assertThat(Definitions.normalized(
                        graph.run(AUTOMORPHIC, Config.DEFAULTS).groups()))
                .isEqualTo(Definitions.automorphic(graph.matrix(), new int[11]));
    }

    @Test
    void knownGraphsHaveTheirKnownCounts() {
        TestGraph frucht = Graphs.cycle(12);
        int[] chords = {-5, -2, -4, 2, 5, -2, 2, 5, -2, -5, 4, 2};
        IntStream.range(0, 12).forEach(node -> frucht.link(node, (node + 12 + chords[node]) % 12));

        assertThat(counts(Graphs.karate())).containsExactly(29, 29, 27, 27, 1);
        assertThat(counts(Graphs.clique(5))).containsExactly(5, 1, 1, 1, 1);
        assertThat(counts(Graphs.star(7))).containsExactly(2, 2, 2, 2, 1);
        assertThat(counts(path(5))).containsExactly(5, 5, 3, 3, 1);
        assertThat(counts(Graphs.cycle(3).beside(Graphs.cycle(4)))).containsExactly(5, 3, 2, 1, 1);
        assertThat(counts(frucht)).containsExactly(12, 12, 12, 1, 1);
        assertThat(counts(Graphs.barbell().graph())).containsExactly(30, 14, 7, 7, 1);
        assertThat(counts(Graphs.houses(10).graph())).containsExactly(80, 80, 5, 5, 1);
    }

    /** Both are strongly regular with the same parameters, so only backtracking tells their nodes apart. */
    @Test
    void theRooksGraphIsNotShrikhandes() {
        TestGraph rook = torus(0, 1, 0, 2, 1, 0, 2, 0);
        TestGraph shrikhande = torus(0, 1, 1, 0, 1, 1);
        TestGraph both = rook.beside(shrikhande).beside(shrikhande).beside(rook).renumbered(Seeds.permutation(1, 64));

        assertThat(counts(both)).containsExactly(64, 64, 2, 1, 1);
        assertThatThrownBy(() -> both.run(AUTOMORPHIC, Config.DEFAULTS.with(Automorphic.WORK_LIMIT, 1000)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("workLimit of 1,000");
    }

    @Test
    void manyLocalSymmetriesStayFarBelowTheWorkLimit() {
        TestGraph tree = TestGraph.of((1 << 14) - 1);
        IntStream.range(1, tree.nodeCount()).forEach(node -> tree.link(node, (node - 1) / 2));
        TestGraph pentagons = TestGraph.of(20_000);
        IntStream.range(0, 20_000).forEach(node -> pentagons.link(node, node - node % 5 + (node + 1) % 5));
        Config frugal = Config.DEFAULTS.with(Automorphic.WORK_LIMIT, 1e7);

        assertThat(tree.run(AUTOMORPHIC, frugal).count()).isEqualTo(14);
        assertThat(pentagons.run(AUTOMORPHIC, frugal).count()).isOne();
    }

    @Test
    void aLongPathUnderTwoHubsTakesLinearWork() {
        int length = 50_000;
        TestGraph graph = path(length).beside(TestGraph.of(2));
        IntStream.range(0, 2 * length).forEach(i -> graph.link(i / 2, length + i % 2));
        for (Refinement.Agreement agreement : Refinement.Agreement.values()) {
            Jobs.perform(job -> {
                Input input = TestGraph.input(graph.build(job), Features.none(length + 2));
                Partition cells = new Partition(length + 2);
                cells.splitEach(new Groups(new int[] {0, 1, 3}, new int[] {0, length, length + 1}));
                Ties ties = Ties.of(input, Config.DEFAULTS, false, job);
                Refinement refinement = new Refinement(ties, cells, agreement, job);
                refinement.refine(Integer.MAX_VALUE);

                assertThat(cells.count()).isEqualTo(length + 1);
                assertThat(refinement.work()).isLessThan(10L * ties.count());
            });
        }
    }

    @Test
    void weightsAddUpAsDecimals() {
        double[] weights = {0.1, 0.2, 0.3, 0.300001};
        TestGraph graph = TestGraph.of(7, 4, 0, 4, 1, 5, 2, 6, 3).weighted(edge -> weights[edge.target()]);

        int[] roles =
                graph.run(EXACT, Config.DEFAULTS.with(StableRoles.MAX_DEPTH, 1)).groups();

        assertThat(roles[4]).isEqualTo(roles[5]).isNotEqualTo(roles[6]);
        assertThat(graph.weighted(edge -> edge.target() == 0 ? 1e18 : 0.5).warnings(EXACT, Config.DEFAULTS))
                .singleElement()
                .asString()
                .contains("may pass for equal");
    }

    @Test
    void sumsStayEqualForFloatWeightsAndBesideLargeIntegers() {
        for (double[] weights :
                new double[][] {{0.3f, 0.4f, 0.7f, 0.11f}, {1, 2, 3, 123_456_789}, {1 / 3.0, 1 / 3.0, 2 / 3.0, 1}}) {
            TestGraph graph = TestGraph.of(7, 4, 0, 4, 1, 5, 2, 6, 3).weighted(edge -> weights[edge.target()]);

            int[] roles = graph.run(EXACT, Config.DEFAULTS.with(StableRoles.MAX_DEPTH, 1))
                    .groups();

            assertThat(roles[4]).isEqualTo(roles[5]).isNotEqualTo(roles[6]);
        }
    }

    @Test
    void equalHashesAloneJoinNothing() {
        Groups groups = Jobs.run(job -> Alike.group(new long[3000], (a, b) -> a % 3 == b % 3, job));

        assertThat(Definitions.normalized(Alike.numbers(groups)))
                .isEqualTo(IntStream.range(0, 3000).map(item -> item % 3).toArray());
    }

    /** A small graph, often with a second copy, a twin or few distinct weights. */
    private static TestGraph symmetric(Random random) {
        TestGraph graph = Graphs.any(random.nextBoolean() ? 4 : 8, random.nextLong());
        if (graph.weighted()) {
            graph = graph.weighted(edge -> 1 + random.nextInt(3) / 2);
        }
        if (graph.nodeCount() <= 4) {
            int half = graph.nodeCount();
            graph = graph.beside(graph);
            for (int link = random.nextInt(3); link > 0; link--) {
                int u = random.nextInt(half);
                int v = random.nextInt(half);
                graph.link(u, half + v);
                graph.link(half + u, v);
            }
        }
        return graph.renumbered(Seeds.permutation(random.nextLong(), graph.nodeCount()));
    }

    private static TestGraph path(int length) {
        TestGraph graph = TestGraph.of(length);
        IntStream.range(1, length).forEach(node -> graph.link(node - 1, node));
        return graph;
    }

    /** Four by four nodes, linked by the given steps in rows and columns. */
    private static TestGraph torus(int... steps) {
        TestGraph graph = TestGraph.of(16);
        for (int node = 0; node < 16; node++) {
            for (int i = 0; i < steps.length; i += 2) {
                graph.link(node, (node / 4 + steps[i]) % 4 * 4 + (node + steps[i + 1]) % 4);
            }
        }
        return graph;
    }

    private static List<Integer> counts(TestGraph graph) {
        return CHAIN.stream().map(method -> count(method, graph)).toList();
    }

    private static int count(Equivalence method, TestGraph graph) {
        return graph.run(method, Config.DEFAULTS).count();
    }

    private static int[] roles(Equivalence method, TestGraph graph, int[] start, Config config) {
        return Jobs.run(job -> method.run(input(graph, job).with("start", start), config, job))
                .groups();
    }

    private static Optional<Witness> verify(Equivalence method, TestGraph graph, int[] roles) {
        return Jobs.run(job -> {
            Input input = input(graph, job).with("role", roles);
            return method.verify(input, input.categories("role"), Config.DEFAULTS, job);
        });
    }

    private static TestInput input(TestGraph graph, Job job) {
        return TestGraph.input(graph.build(job), Features.none(graph.nodeCount()));
    }
}
