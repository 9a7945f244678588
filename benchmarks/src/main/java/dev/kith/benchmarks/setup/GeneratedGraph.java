package dev.kith.benchmarks.setup;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A shape at a size. */
public record GeneratedGraph(String label, Shape shape, int size) implements StoredGraph {
    /** Those of the planted graphs in {@link Store#SHAPES}. Each is ten times the one two before it. */
    public static final List<Integer> SIZES = List.of(500, 1_500, 5_000, 15_000, 50_000, 150_000, 500_000);

    /** The other shapes go up to this size. */
    public static final int LARGEST_SHAPE = 15_000;

    public static GeneratedGraph of(Shape shape, int size) {
        return new GeneratedGraph(shape.title() + size, shape, size);
    }

    public static GeneratedGraph planted(int size) {
        return of(Shape.PLANTED, size);
    }

    static Stream<GeneratedGraph> all() {
        return SIZES.stream()
                .flatMap(size -> Arrays.stream(Shape.values())
                        .filter(shape -> shape == Shape.PLANTED || size <= LARGEST_SHAPE)
                        .map(shape -> of(shape, size)));
    }

    /** The same nodes and relationships, projected as undirected. */
    public GeneratedGraph withoutDirection() {
        return shape == Shape.DAG ? new GeneratedGraph(label, Shape.PLANTED, size) : this;
    }

    @Override
    public String projection() {
        return StoredGraph.super.projection()
                + switch (shape) {
                    case DENSE -> ", relationshipWeightProperty: 'weight'";
                    case DAG -> ", orientation: 'NATURAL'";
                    default -> "";
                };
    }
}
