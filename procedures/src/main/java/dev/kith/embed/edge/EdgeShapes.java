package dev.kith.embed.edge;

import dev.kith.embed.structural.EdgeOrbits;
import dev.kith.embed.structural.Feature;
import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds each edge, the same from either end.
 *
 * @param triangles the common neighbours of its ends
 * @param fourCycles those without a chord
 * @param weight in units of the median weight; null in an unweighted graph
 */
public record EdgeShapes(
        Edges edges,
        Feature smallerDegree,
        Feature largerDegree,
        Feature triangles,
        Feature fourCycles,
        Feature fourCliques,
        @Nullable Feature weight) {
    private static final int TRIANGLE = 1;
    private static final int FOUR_CYCLE = 5;
    private static final int FOUR_CLIQUE = 11;

    public static int width(Size size) {
        return size.weighted() ? 6 : 5;
    }

    /** The peak of making them. */
    public static long bytes(Size size) {
        return countingBytes(size) + 4L * width(size) * size.edges();
    }

    /** What {@link #edges} takes. */
    public static long edgeBytes(Size size) {
        return size.undirectedCopyBytes() + Edges.bytes(size.nodes(), size.edges());
    }

    static long countingBytes(Size size) {
        return edgeBytes(size) + size.simpleCopyBytes() + EdgeOrbits.bytes(size);
    }

    public static EdgeShapes of(Graph graph, Job job) {
        Edges edges = Edges.of(graph, job);
        float[] smaller = new float[edges.count()];
        float[] larger = new float[edges.count()];
        float[] triangles = new float[edges.count()];
        float[] cycles = new float[edges.count()];
        float[] cliques = new float[edges.count()];
        Graph simple = edges.graph().simple(job);
        EdgeOrbits.count(simple, job, (source, target, arc, counts) -> {
            int edge = edges.between(source, target);
            smaller[edge] = Math.min(simple.degree(source), simple.degree(target));
            larger[edge] = Math.max(simple.degree(source), simple.degree(target));
            triangles[edge] = (float) counts[TRIANGLE];
            cycles[edge] = (float) counts[FOUR_CYCLE];
            cliques[edge] = (float) counts[FOUR_CLIQUE];
        });
        return new EdgeShapes(
                edges,
                new Feature("smallerDegree", 0, smaller),
                new Feature("largerDegree", 0, larger),
                new Feature("triangles", 0, triangles),
                new Feature("fourCycles", 0, cycles),
                new Feature("fourCliques", 0, cliques),
                graph.isWeighted() ? computeRelativeWeights(edges, job) : null);
    }

    private static Feature computeRelativeWeights(Edges edges, Job job) {
        double median = edges.graph().computeMedianWeight(job);
        return new Feature("weight", 0, edges.values(job, edge -> edges.weight(edge) / median));
    }

    public List<Feature> features() {
        return Stream.concat(
                        Stream.of(smallerDegree, largerDegree, triangles, fourCycles, fourCliques),
                        Stream.ofNullable(weight))
                .toList();
    }
}
