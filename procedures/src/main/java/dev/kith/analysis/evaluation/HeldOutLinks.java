package dev.kith.analysis.evaluation;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.graph.Relationships;
import dev.kith.graph.Restriction;
import dev.kith.method.Input;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A graph's links in three parts: those that the embedding sees, those that a model learns to recognize from it, and
 * those that the model is tested on. A link is a pair of different nodes, with every relationship between them in
 * either direction, so that no parallel or opposite one gives it away.
 *
 * @param visible the input without the other two parts
 * @param training edges, in random order
 * @param test the same
 */
record HeldOutLinks(Input visible, int[] training, int[] test) {
    /** The counts are of links; nothing else is taken out. */
    static HeldOutLinks atRandom(Input input, Edges edges, int trainingCount, int testCount, Job job) {
        int[] order = Shuffle.of(IntStream.range(0, edges.count()).toArray(), job.seed(), job);
        Split held = Split.of(Arrays.copyOf(order, trainingCount + testCount), trainingCount);
        Graph graph = input.graph();
        BitSet heldArcs = new BitSet(graph.arcCount());
        for (int i = 0; i < trainingCount + testCount; i++) {
            job.checkEvery(i);
            int low = edges.low()[order[i]];
            int high = edges.high()[order[i]];
            IntStream.of(graph.findArc(low, high), graph.findArc(high, low))
                    .filter(arc -> arc >= 0)
                    .forEach(heldArcs::set);
        }
        if (!input.hasTimes()) {
            Graph rest = Restriction.of(graph, (source, arc) -> !heldArcs.get(arc), job);
            return new HeldOutLinks(input.on(rest), held.training(), held.test());
        }
        Relationships all = input.relationships();
        EdgeList ends = all.edges();
        Input visible =
                keeping(input, all, event -> !heldArcs.get(graph.findArc(ends.source(event), ends.target(event))), job);
        return new HeldOutLinks(visible, held.training(), held.test());
    }

    /**
     * A link dates from its first relationship. The newest are the test and those before them the training, and the
     * embedding sees nothing from either period. Links of one time stay together, which moves the counts.
     */
    static HeldOutLinks byTime(Input input, Edges edges, int trainingCount, int testCount, Job job) {
        Relationships all = input.relationships();
        double[] times = Objects.requireNonNull(all.times());
        // A link of a named graph whose relationships have since been deleted keeps this, and falls in no part.
        double[] born = new double[edges.count()];
        Arrays.fill(born, Double.POSITIVE_INFINITY);
        for (int event = 0; event < times.length; event++) {
            job.checkEvery(event);
            int edge = edges.between(all.edges().source(event), all.edges().target(event));
            if (edge != Edges.NONE) {
                born[edge] = Math.min(born[edge], times[event]);
            }
        }
        double[] dates = Arrays.stream(born).filter(Double::isFinite).toArray();
        double testFrom = newest(dates, Double.POSITIVE_INFINITY, testCount, job);
        double trainingFrom = newest(dates, testFrom, trainingCount, job);
        return new HeldOutLinks(
                keeping(input, all, event -> times[event] < trainingFrom, job),
                bornBetween(born, trainingFrom, testFrom, job),
                bornBetween(born, testFrom, Double.POSITIVE_INFINITY, job));
    }

    /** The earliest of the {@code count} latest dates before {@code end}. Some date lies before it. */
    private static double newest(double[] dates, double end, int count, Job job) {
        DoubleHeapPriorityQueue latest = new DoubleHeapPriorityQueue();
        double earliest = end;
        for (int i = 0; i < dates.length; i++) {
            job.checkEvery(i);
            earliest = Math.min(earliest, dates[i]);
            if (dates[i] < end && (latest.size() < count || dates[i] > latest.firstDouble())) {
                latest.enqueue(dates[i]);
                if (latest.size() > count) {
                    latest.dequeueDouble();
                }
            }
        }
        while (!latest.isEmpty() && latest.firstDouble() == earliest) {
            job.checkEvery(latest.size());
            latest.dequeueDouble();
        }
        if (latest.isEmpty()) {
            throw new KithException(
                    "The links began at fewer than three different times, too few for a past, a training"
                            + " period and a test period. Give split: 'random'.");
        }
        return latest.firstDouble();
    }

    private static int[] bornBetween(double[] born, double from, double until, Job job) {
        int[] links = IntStream.range(0, born.length)
                .filter(edge -> born[edge] >= from && born[edge] < until)
                .toArray();
        return Shuffle.of(links, job.seed(), job);
    }

    private static Input keeping(Input input, Relationships all, IntPredicate stays, Job job) {
        EdgeList ends = all.edges();
        IntArrayList events = new IntArrayList(ends.size());
        EdgeList kept = new EdgeList(ends.size(), ends.isWeighted());
        for (int event = 0; event < ends.size(); event++) {
            job.checkEvery(event);
            if (stays.test(event)) {
                events.add(event);
                kept.add(ends.source(event), ends.target(event), ends.weight(event));
            }
        }
        double[] times = Objects.requireNonNull(all.times());
        Relationships visible = new Relationships(
                kept,
                events.intStream().mapToLong(event -> all.ids()[event]).toArray(),
                events.intStream().map(event -> all.types()[event]).toArray(),
                all.typeNames(),
                events.intStream().mapToDouble(event -> times[event]).toArray());
        Graph graph = input.graph();
        return input.on(GraphBuilder.build(graph.nodeCount(), kept, graph.isDirected(), job), visible);
    }
}
