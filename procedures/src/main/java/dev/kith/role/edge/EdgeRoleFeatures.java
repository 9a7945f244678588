package dev.kith.role.edge;

import dev.kith.embed.edge.AdjacentEdges;
import dev.kith.embed.edge.EdgeShapes;
import dev.kith.embed.structural.Feature;
import dev.kith.embed.structural.ReFeX;
import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.role.Levels;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The features that edge roles are found from. Counts mostly repeat the degrees, so they become ratios. */
record EdgeRoleFeatures(int width) implements Levels.Scheme {
    static final int MAX_COLUMNS = 8;

    /** The last columns describe adjacent edges, and count for less than an edge's own. */
    private static final int ADJACENT_COLUMNS = 2;

    private static final float ADJACENT_WEIGHT = 0.4f;

    /** The levels of a degree lie at least a factor e apart, so that cliques of 6 and of 8 nodes make one role. */
    private static final float MIN_DEGREE_RANGE = Levels.COUNT - 1;

    @Override
    public float[] weights() {
        float[] weights = new float[width];
        Arrays.fill(weights, ADJACENT_WEIGHT);
        Arrays.fill(weights, 0, width - ADJACENT_COLUMNS, 1);
        return weights;
    }

    /** Only the nearest levels, so that a lone bridge stands apart from the spokes beside it. */
    @Override
    public int reach() {
        return 1;
    }

    @Override
    public float leastRange(int column) {
        return column < 2 || column == width - 1 ? MIN_DEGREE_RANGE : 0;
    }

    /** A row for each edge, of logarithms. The first two columns and the last are those of degrees. */
    static float[][] rows(Graph graph, Job job) {
        EdgeShapes shapes = EdgeShapes.of(graph, job);
        Edges edges = shapes.edges();
        float[] smaller = shapes.smallerDegree().values();
        float[] larger = shapes.largerDegree().values();
        float[] triangles = shapes.triangles().values();
        float[] cycles = shapes.fourCycles().values();
        Feature closure = new Feature("closure", 0, edges.values(job, e -> root(triangles[e], smaller[e] - 1)));
        List<Feature> columns = new ArrayList<>(List.of(shapes.smallerDegree(), shapes.largerDegree(), closure));
        columns.add(new Feature(
                "overlap", 0, edges.values(job, e -> root(triangles[e], smaller[e] + larger[e] - 2 - triangles[e]))));
        columns.add(new Feature(
                "meshing", 0, edges.values(job, e -> root(cycles[e], (smaller[e] - 1.0) * (larger[e] - 1.0)))));
        Optional.ofNullable(shapes.weight()).ifPresent(columns::add);
        AdjacentEdges adjacent = new AdjacentEdges(edges, job);
        columns.add(adjacent.mean(closure));
        columns.add(adjacent.mean(shapes.smallerDegree()));
        return ReFeX.logRows(columns, job);
    }

    /** The root of a share, which spreads out the small shares that most edges of a large graph have. */
    private static double root(double part, double whole) {
        return Math.sqrt(part / Math.max(1, whole));
    }
}
