package dev.kith.embed.walk;

import dev.kith.graph.Groups;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Walks whose types repeat a {@link Metapath}. They start from every node that can take a step of it, at a random one
 * of the places that its type has there.
 */
final class MetapathWalks extends Walks {
    private final TypedGraph graph;
    private final Places places;
    private final boolean lenient;
    private final boolean typedNegatives;

    MetapathWalks(TypedGraph graph, Metapath metapath, int length, int rounds, boolean typedNegatives, Job job) {
        this(new Places(graph, metapath), metapath.lenient(), length, rounds, typedNegatives, job);
    }

    private MetapathWalks(Places places, boolean lenient, int length, int rounds, boolean typedNegatives, Job job) {
        super(places.starts(job), length, rounds);
        this.graph = places.graph;
        this.places = places;
        this.lenient = lenient;
        this.typedNegatives = typedNegatives;
    }

    @Override
    public int vocabularySize() {
        return graph.nodeCount();
    }

    @Override
    public int typeCount() {
        return typedNegatives ? graph.types().count() : 1;
    }

    @Override
    public int typeOf(int token) {
        return typedNegatives ? graph.typeOf(token) : 0;
    }

    @Override
    int firstState(int start, SplittableRandom random) {
        return places.openPlace(start, random.nextInt(places.byType.size(graph.typeOf(start))));
    }

    @Override
    int advance(int place, int[] tokens, int count, SplittableRandom random) {
        int node = tokens[count - 1];
        boolean open = places.isOpen(node, place);
        if (!open && !lenient) {
            return STUCK;
        }
        int next = places.following.getInt(open ? place : places.openPlace(node, places.rankOf(place)));
        tokens[count] = graph.step(node, places.typeAt.getInt(next), random.nextLong());
        return next;
    }

    /** The places in the metapath's cycles. The end of a cycle is its start, not a place of its own. */
    private static final class Places {
        final TypedGraph graph;
        final IntList following = new IntArrayList();
        final IntList typeAt = new IntArrayList();
        final Groups byType;

        Places(TypedGraph graph, Metapath metapath) {
            this.graph = graph;
            for (IntList cycle : metapath.cycles()) {
                int first = typeAt.size();
                int count = cycle.size() - 1;
                for (int i = 0; i < count; i++) {
                    typeAt.add(cycle.getInt(i));
                    following.add(first + (i + 1) % count);
                }
            }
            byType = Groups.of(typeAt.toIntArray(), graph.types().count());
        }

        int[] starts(Job job) {
            return Seeds.permutation(job.seed(), graph.nodeCount(), node -> openPlace(node, 0) >= 0);
        }

        boolean isOpen(int node, int place) {
            return graph.hasNeighbour(node, typeAt.getInt(following.getInt(place)));
        }

        /** Among the places of a node's type, the first from {@code rank} on and round that it can leave; else -1. */
        int openPlace(int node, int rank) {
            int type = graph.typeOf(node);
            int count = byType.size(type);
            for (int i = 0; i < count; i++) {
                int place = byType.members()[byType.offsets()[type] + (rank + i) % count];
                if (isOpen(node, place)) {
                    return place;
                }
            }
            return -1;
        }

        int rankOf(int place) {
            int type = typeAt.getInt(place);
            int from = byType.offsets()[type];
            return Arrays.binarySearch(byType.members(), from, from + byType.size(type), place) - from;
        }
    }
}
