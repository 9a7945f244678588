package dev.kith.linalg;

import static dev.kith.testing.Matrices.assertClose;

import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;

class SparseMatrixTest {
    @Property(seed = "1")
    void transitionsTakeWeightedMeans(@ForAll long seed, @ForAll @IntRange(min = 1, max = 70) int width) {
        TestGraph graph = Graphs.any(30, seed);
        float[][] x = Matrices.random(graph.nodeCount(), width, 1);
        float[][] out = Matrices.random(graph.nodeCount(), width, 2);
        Jobs.perform(job ->
                SparseMatrix.transitions(graph.build(job), job).multiply(x, out, job, SparseMatrix.RowStep.NOTHING));
        assertClose(out, Matrices.stochastic(new SimpleMatrix(graph.matrix())).mult(Matrices.of(x)), 1e-5);
    }

    @Property(seed = "1")
    void addProductRunsItsStepsAroundTheProduct(@ForAll long seed) {
        TestGraph graph = Graphs.any(30, seed);
        float[][] x = Matrices.random(graph.nodeCount(), 19, 1);
        float[][] out = Matrices.random(graph.nodeCount(), 19, 2);
        SimpleMatrix entries = new SimpleMatrix(graph.matrix())
                .elementOp((int row, int column, double weight) -> weight == 0 ? 0 : (row - 2 * column) / 64.0);
        SimpleMatrix expected =
                Matrices.of(out).scale(2).plus(entries.mult(Matrices.of(x))).scale(3);
        Jobs.perform(job -> new SparseMatrix(
                        graph.build(job), job, (source, target, arc) -> (source - 2 * target) / 64.0)
                .addProduct(x, out, job, (node, row) -> Vectors.scale(row, 2), (node, row) -> Vectors.scale(row, 3)));
        assertClose(out, expected, 1e-4);
    }

    @Property(tries = 100, seed = "1")
    void sumPowersAddsUpThePowers(@ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int terms) {
        TestGraph graph = Graphs.any(30, seed);
        float[][] x = Matrices.random(graph.nodeCount(), 5, 1);
        float[][] out = Matrices.random(graph.nodeCount(), 5, 2);
        SimpleMatrix steps = Matrices.stochastic(new SimpleMatrix(graph.matrix()));
        SimpleMatrix term = Matrices.of(x);
        SimpleMatrix expected = term.createLike();
        for (int k = 0; k < terms; k++) {
            term = steps.mult(term);
            expected = expected.plus(term);
        }
        Jobs.perform(job ->
                SparseMatrix.transitions(graph.build(job), job).sumPowers(terms, x, out, Matrices.copy(out), job));
        assertClose(out, expected, 1e-5);
    }

    @Property(tries = 100, seed = "1")
    void adjacencyTimesIsTheDenseProduct(@ForAll long seed) {
        TestGraph graph = Graphs.any(30, seed);
        SimpleMatrix x = Matrices.of(Matrices.random(graph.nodeCount(), 1, 1));
        double[] product = Jobs.run(job -> SparseMatrix.adjacencyTimes(graph.build(job), x.getDDRM().data, job));
        double unit = Jobs.run(graph::build).weightUnit().toWeight(1);
        assertClose(new SimpleMatrix(product).scale(unit), new SimpleMatrix(graph.matrix()).mult(x), 1e-10);
    }
}
