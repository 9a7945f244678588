package dev.kith.neo4j.gds;

import dev.kith.graph.EdgeList;
import dev.kith.method.Config;
import dev.kith.method.Words;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;

/** Reads the selected relationships of a GDS graph in parallel: each once, pointing as the orientation says. */
final class GdsScan {
    private static final int BATCH = 1 << 11;
    private static final int WORK_PER_ARC = 8;

    /** Takes some relationships of one type, numbered as in {@link #typeNames}. One thread calls it at a time. */
    interface Sink {
        void accept(EdgeList batch, int type);
    }

    private final String graphName;
    private final List<GdsGraph.Type> types;
    private final boolean directed;
    private final boolean reversed;
    private final Optional<String> weightProperty;
    private final double defaultWeight;

    /** Refuses keys that cannot apply to these types. */
    GdsScan(GdsGraph gds, Selection selection) {
        Config config = selection.config();
        graphName = Words.show(gds.name);
        types = gds.types(selection.types());
        directed = selection.isDirected();
        reversed = config.get(Keys.ORIENTATION) == Keys.Orientation.REVERSE;
        weightProperty = config.find(Keys.WEIGHT_PROPERTY);
        defaultWeight = config.find(Keys.DEFAULT_WEIGHT).orElse(Double.NaN);
        if (directed && !types.isEmpty() && types.stream().allMatch(type -> type.isUndirected)) {
            throw new KithException(
                    "The GDS graph %s holds these relationships without their direction, so orientation cannot apply."
                            + " Leave it out, or have GDS project them as NATURAL.",
                    graphName);
        }
        weightProperty.ifPresent(this::requireWeights);
    }

    /** The batches of all threads. */
    static long bytes(int threads) {
        return threads * EdgeList.bytes(BATCH, true);
    }

    List<String> typeNames() {
        return types.stream().map(type -> type.name).toList();
    }

    /** No fewer than a scan of all nodes gives. Each node may have an undirected self-loop that is held only once. */
    long mostEdges(long nodes) {
        return types.stream()
                .mapToLong(
                        type -> isHalved(type) ? Math.min(type.arcCount, (type.arcCount + nodes) / 2) : type.arcCount)
                .sum();
    }

    long leastEdges() {
        return types.stream()
                .mapToLong(type -> isHalved(type) ? type.arcCount / 2 : type.arcCount)
                .sum();
    }

    long count(GdsNodes nodes, Job job) {
        long[] count = new long[1];
        run("counting relationships", nodes, job, (batch, type) -> count[0] += batch.size());
        return count[0];
    }

    /** The order of the batches depends on the threads. */
    void run(String phase, GdsNodes nodes, Job job, Sink sink) {
        for (int i = 0; i < types.size(); i++) {
            int type = i;
            job.phase(phase, type, types.size());
            long work = WORK_PER_ARC * (4 + types.get(type).arcCount / Math.max(1, nodes.count()));
            GdsGraph.Arcs arcs = types.get(type).arcs(weightProperty);
            job.forEach(
                    nodes.count(), work, (worker, from, to) -> new Range(type, nodes, job, sink).read(arcs, from, to));
        }
    }

    private boolean isHalved(GdsGraph.Type type) {
        return type.isUndirected && !directed;
    }

    private void requireWeights(String property) {
        Set<String> known =
                types.stream().flatMap(type -> type.properties.stream()).collect(Collectors.toSet());
        if (!known.contains(property)) {
            throw new KithException(
                    "The selected relationships of the GDS graph %s have no property %s. %s To add one, name it in"
                            + " gds.graph.project.",
                    graphName, Words.show(property), Words.suggest(property, known, "properties"));
        }
    }

    /** One thread's reading of one type at some nodes. */
    private final class Range {
        private final int index;
        private final GdsGraph.Type type;
        private final GdsNodes nodes;
        private final Job job;
        private final Sink sink;
        private final DoubleArrayList loops = new DoubleArrayList();
        private EdgeList batch = newBatch();
        private int source;
        private long seen;

        Range(int index, GdsNodes nodes, Job job, Sink sink) {
            this.index = index;
            this.type = types.get(index);
            this.nodes = nodes;
            this.job = job;
            this.sink = sink;
        }

        void read(GdsGraph.Arcs arcs, int from, int to) {
            IntConsumer reader = arcs.reader((start, end, weight) -> {
                job.checkEvery(++seen);
                offer(nodes.fromGds(end), weight);
                return true;
            });
            for (source = from; source < to; source++) {
                reader.accept(nodes.toGds(source));
                if (!loops.isEmpty()) {
                    addLoops();
                }
            }
            flush();
        }

        private void offer(int target, double weight) {
            if (target == source && type.isUndirected) {
                loops.add(weight);
            } else if (target != NodeIds.ABSENT && (source < target || !isHalved(type))) {
                add(target, weight);
            }
        }

        /** GDS holds an undirected self-loop twice too, unless it merges parallel arcs and so these two. */
        private void addLoops() {
            boolean isDoubled = loops.size() == 1
                    && weightProperty
                            .filter(type.properties::contains)
                            .filter(type::addsUp)
                            .isPresent();
            loops.sort(null);
            for (int i = 0; i < loops.size(); i += 2) {
                add(source, loops.getDouble(i) / (isDoubled ? 2 : 1));
            }
            loops.clear();
        }

        private void add(int target, double held) {
            double weight = weightProperty.isEmpty() ? 1 : Double.isNaN(held) ? defaultWeight : held;
            if (!(weight >= 0 && Double.isFinite(weight))) {
                throw badWeight(target, weight);
            }
            if (weight > 0) {
                batch.add(reversed ? target : source, reversed ? source : target, weight);
                if (batch.size() == BATCH) {
                    flush();
                    batch = newBatch();
                }
            }
        }

        private void flush() {
            synchronized (sink) {
                sink.accept(batch, index);
            }
        }

        private EdgeList newBatch() {
            return new EdgeList(BATCH, weightProperty.isPresent());
        }

        private KithException badWeight(int target, double weight) {
            return new KithException(
                    "In the GDS graph %s, the weight %s of a relationship between the nodes with ids %d and %d is %s",
                    graphName,
                    Words.show(weightProperty.orElseThrow()),
                    nodes.ids.idOf(source),
                    nodes.ids.idOf(target),
                    Double.isNaN(weight)
                            ? "missing. Give a defaultWeight beside gdsGraph."
                            : weight + ". A weight must be a finite number, 0 or more: correct it and project again,"
                                    + " or leave relationshipWeightProperty out.");
        }
    }
}
