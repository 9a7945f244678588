package dev.kith.embed.structural;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SignatureTest {
    @Test
    void jobsLearntInOneCompanyAreRecognizedInAnotherOfTwiceTheSize() {
        Labelled known = Graphs.company(20, 1);
        Labelled unseen = Graphs.company(40, 2);
        float[][] examples = embed(known.graph());
        int[] guesses = Arrays.stream(embed(unseen.graph()))
                .mapToInt(row -> known.classes()[Vectors.argMax(cosines(row, examples))])
                .toArray();
        assertThat(IntStream.range(0, guesses.length)
                        .filter(node -> guesses[node] == unseen.classes()[node])
                        .count())
                .isGreaterThan(guesses.length * 95L / 100);
    }

    @Test
    void copiesOfTheGraphAndIsolatedNodesChangeNoVector() {
        float[][] more = embed(Graphs.karate().beside(TestGraph.of(50)).beside(Graphs.karate()));
        assertClose(Arrays.copyOf(more, 34), Matrices.of(embed(Graphs.karate())), 1e-6);
    }

    @Test
    void itSeesOneStepFartherAlongTheBarbellThanOrbitsDo() {
        assertThat(Scores.distinct(embed(Graphs.barbell().graph()))).isEqualTo(6);
    }

    @Test
    void vectorsHaveLengthOneEvenFarFromEveryLandmark() {
        float[][] rows = embed(Graphs.cycle(3000)
                .beside(Graphs.clique(100))
                .beside(Graphs.star(500))
                .beside(TestGraph.of(1)));
        assertThat(Arrays.stream(rows).mapToDouble(Vectors::length)).allMatch(length -> Math.abs(length - 1) < 1e-5);
    }

    @Test
    void theTwoLeadersOfTheKarateClubAreLikeEachOtherAndUnlikeTheirFollowers() {
        float[][] rows = embed(Graphs.karate());
        for (int follower : new int[] {11, 12, 17, 21, 14, 26}) {
            assertThat(Scores.cosine(rows[0], rows[33])).isGreaterThan(Scores.cosine(rows[0], rows[follower]));
        }
    }

    private static float[] cosines(float[] row, float[][] others) {
        float[] cosines = new float[others.length];
        for (int other = 0; other < others.length; other++) {
            cosines[other] = (float) Scores.cosine(row, others[other]);
        }
        return cosines;
    }

    private static float[][] embed(TestGraph graph) {
        return graph.run(new Signature(), Config.DEFAULTS).rows();
    }
}
