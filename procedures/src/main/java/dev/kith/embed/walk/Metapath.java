package dev.kith.embed.walk;

import dev.kith.method.Words;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The order of types that walks repeat.
 *
 * @param cycles lists of types that end as they begin, and share no type with each other
 * @param lenient whether a walk that cannot go on skips to the next place of its type in the cycle, or ends
 */
record Metapath(List<IntList> cycles, boolean lenient) {
    /** The user's labels, each step of which must occur in the graph. */
    static Metapath of(List<String> labels, TypedGraph graph) {
        IntList cycle =
                IntArrayList.toList(labels.stream().mapToInt(graph.types().names()::indexOf));
        long[] schema = graph.schema();
        for (int i = 1; i < cycle.size(); i++) {
            if ((schema[cycle.getInt(i - 1)] >>> cycle.getInt(i) & 1) == 0) {
                throw new KithException(
                        "metapath steps from %s to %s, but no relationship joins such nodes (a node with several of"
                                + " its labels counts as the rarest). Change it, or leave it out to have one chosen.",
                        Words.show(labels.get(i - 1)), Words.show(labels.get(i)));
            }
        }
        return new Metapath(List.of(cycle), false);
    }

    /** For each connected part of the schema, a tour that takes every link between types once in each direction. */
    static Metapath touring(TypedGraph graph) {
        long[] untaken = graph.schema();
        List<IntList> cycles = new ArrayList<>();
        for (int type = 0; type < untaken.length; type++) {
            if (untaken[type] != 0) {
                IntList cycle = new IntArrayList();
                tour(type, untaken, 0, cycle);
                cycles.add(cycle);
            }
        }
        return new Metapath(cycles, true);
    }

    /** Depth first. A link to a type on the way here, one of {@code above}, is a step there and straight back. */
    private static void tour(int type, long[] untaken, long above, IntList cycle) {
        cycle.add(type);
        while (untaken[type] != 0) {
            int other = Long.numberOfTrailingZeros(untaken[type]);
            untaken[type] &= ~(1L << other);
            untaken[other] &= ~(1L << type);
            if ((above >>> other & 1) != 0) {
                cycle.add(other);
            } else if (other != type) {
                tour(other, untaken, above | 1L << type, cycle);
            }
            cycle.add(type);
        }
    }

    /** As Cypher lists. */
    String describe(LabelTypes types) {
        return cycles.stream()
                .map(cycle -> cycle.intStream()
                        .mapToObj(type -> Words.show(types.names().get(type)))
                        .collect(Collectors.joining(", ", "[", "]")))
                .collect(Collectors.joining(" and "));
    }
}
