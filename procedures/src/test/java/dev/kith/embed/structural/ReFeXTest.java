package dev.kith.embed.structural;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class ReFeXTest {
    private static final Config BASE_ONLY = Config.DEFAULTS.with(ReFeX.MAX_DEPTH, 0);

    @Test
    void baseFeaturesHaveTheirKnownValues() {
        float[][] star = Graphs.star(5).run(new ReFeX(), BASE_ONLY).rows();
        assertArrayEquals(logs(5, 5, 0), star[0], 1e-6f);
        assertArrayEquals(logs(1, 1, 4), star[1], 1e-6f);
        assertArrayEquals(
                logs(16, 34, 17), Graphs.karate().run(new ReFeX(), BASE_ONLY).rows()[0], 1e-6f);
    }

    @Property(tries = 60, seed = "1")
    void eachColumnIsWhatItsNameSays(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        Embedding result = graph.run(new ReFeX(), Config.DEFAULTS);
        assertThat(result.featureNames()).doesNotHaveDuplicates();
        SimpleMatrix rows = Matrices.of(result.rows());
        for (int k = 0; k < result.dimension(); k++) {
            assertClose(
                    rows.getColumn(k),
                    evaluate(result.featureNames().get(k), graph).plus(1).elementLog(),
                    1e-5);
        }
    }

    @Test
    void featuresThatRepeatOlderOnesArePruned() {
        assertThat(Graphs.cycle(9).run(new ReFeX(), Config.DEFAULTS).featureNames())
                .containsExactly("degree", "egonetEdges", "egonetBoundary");
        assertThat(Graphs.karate().run(new ReFeX(), Config.DEFAULTS).featureNames())
                .contains("mean(degree)");
    }

    @Test
    void propertiesBecomeFeaturesAndKeepTheirSign() {
        Features balance = new Features(List.of("balance"), new float[][] {{-9}, {0}, {4}});
        Embedding result = Graphs.clique(3).run(new ReFeX(), Config.DEFAULTS, balance);
        assertThat(result.rows()[0][result.featureNames().indexOf("balance")])
                .isCloseTo((float) -Math.log(10), within(1e-6f));
        assertThat(result.rows()[0][result.featureNames().indexOf("sum(balance)")])
                .isCloseTo((float) Math.log(5), within(1e-6f));
    }

    @Test
    void tooManyFeaturesAreRefused() {
        Features wide = new Features(Collections.nCopies(2000, "x"), new float[3][2000]);
        assertThatThrownBy(() -> Graphs.clique(3).run(new ReFeX(), Config.DEFAULTS, wide))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("Lower maxDepth");
    }

    private static float[] logs(int degree, int edges, int boundary) {
        return new float[] {(float) Math.log1p(degree), (float) Math.log1p(edges), (float) Math.log1p(boundary)};
    }

    private static SimpleMatrix evaluate(String name, TestGraph graph) {
        SimpleMatrix simple = new SimpleMatrix(graph.simple().matrix());
        if (name.endsWith(")")) {
            SimpleMatrix inner = evaluate(name.substring(name.indexOf('(') + 1, name.length() - 1), graph);
            return (name.startsWith("sum") ? simple : Matrices.stochastic(simple)).mult(inner);
        }
        SimpleMatrix weights = new SimpleMatrix(graph.matrix());
        SimpleMatrix arcs = weights.elementOp((int row, int column, double weight) -> Math.signum(weight));
        SimpleMatrix egonets = simple.plus(SimpleMatrix.identity(graph.nodeCount()));
        SimpleMatrix terms = switch (name) {
            case "degree" -> simple;
            case "egonetEdges" -> egonets.mult(simple).elementMult(egonets).divide(2);
            case "egonetBoundary" ->
                egonets.mult(simple).elementMult(egonets.negative().plus(1));
            case "outDegree" -> arcs;
            case "inDegree" -> arcs.transpose();
            case "weight", "outWeight" -> weights.divide(graph.computeMedianWeight());
            case "inWeight" -> weights.transpose().divide(graph.computeMedianWeight());
            default -> throw new AssertionError("No twin for " + name);
        };
        return terms.mult(SimpleMatrix.ones(graph.nodeCount(), 1));
    }
}
