package dev.kith.embed.diffusion;

import static dev.kith.testing.Matrices.assertClose;

import dev.kith.graph.Graph;
import dev.kith.linalg.SparseMatrix.RowStep;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;

class PropagationTest {
    @Property(seed = "1", tries = 100)
    void convolutionNormalizesTheGraphWithSelfLoops(@ForAll long seed) {
        TestGraph source = Graphs.any(30, seed);
        Graph graph = Jobs.run(source::build);
        SimpleMatrix looped = new SimpleMatrix(source.matrix()).plus(SimpleMatrix.identity(graph.nodeCount()));
        SimpleMatrix expected = graph.isDirected()
                ? Matrices.stochastic(looped)
                : looped.elementOp((int i, int j, double weight) -> weight
                        / Math.sqrt(
                                looped.getRow(i).elementSum() * looped.getRow(j).elementSum()));
        float[][] x = Matrices.random(graph.nodeCount(), 19, 1);
        float[][] out = Matrices.random(graph.nodeCount(), 19, 2);
        Jobs.perform(
                job -> Propagation.convolution(graph, 1 / graph.weightUnit().toWeight(1), job)
                        .multiply(x, out, job, RowStep.NOTHING));
        assertClose(out, expected.mult(Matrices.of(x)), 1e-5);
    }
}
