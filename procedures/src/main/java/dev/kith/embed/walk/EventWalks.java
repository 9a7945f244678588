package dev.kith.embed.walk;

import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * CTDNE's walks: each starts with a relationship drawn from all, and goes on forward in time. Most end soon, so a
 * sequence holds as many as fit, with breaks between them. That fixes the amount of training, however short they are.
 */
final class EventWalks implements Corpus {
    private final TemporalGraph graph;
    private final TemporalWalks firstSteps;
    private final TemporalWalks steps;
    private final AliasTables sources;
    private final int length;
    private final int rounds;

    /** Chances are in proportion to weight times preference. */
    EventWalks(
            TemporalGraph graph,
            TemporalWalks.Preference start,
            TemporalWalks.Preference step,
            int length,
            int rounds,
            Job job) {
        this.graph = graph;
        this.length = length;
        this.rounds = rounds;
        firstSteps = new TemporalWalks(graph, length, rounds, start, job);
        steps = new TemporalWalks(graph, length, rounds, step, job);
        double highest = IntStream.range(0, graph.nodeCount())
                .mapToDouble(firstSteps::logTotal)
                .max()
                .orElseThrow();
        sources = new AliasTables(graph.nodeCount());
        sources.fill(0, graph.nodeCount(), node -> StrictMath.exp(firstSteps.logTotal(node) - highest));
    }

    /** With the graph. */
    static long bytes(Size size) {
        return TemporalWalks.bytes(size) + 8 * size.arcs() + 8 * size.nodes();
    }

    @Override
    public int vocabularySize() {
        return graph.nodeCount();
    }

    @Override
    public long sequenceCount() {
        return (long) rounds * sampleCount();
    }

    /** Isolated nodes, of which there may be any number, add little work. */
    @Override
    public int sampleCount() {
        return (int) Math.min(graph.nodeCount(), 2L * graph.arcCount());
    }

    @Override
    public int maxLength() {
        return length;
    }

    @Override
    public int write(long index, SplittableRandom random, int[] tokens) {
        int count = walk(tokens, 0, random);
        while (count + 3 <= length) {
            tokens[count] = BREAK;
            count = walk(tokens, count + 1, random);
        }
        return count;
    }

    /** Writes a walk from position {@code at}, and gives the position after it. */
    private int walk(int[] tokens, int at, SplittableRandom random) {
        tokens[at] = sources.draw(0, graph.nodeCount(), random.nextLong());
        int arc = firstSteps.step(tokens[at], Double.NEGATIVE_INFINITY, random);
        tokens[at + 1] = graph.target(arc);
        return steps.extend(tokens, at + 2, graph.time(arc), random);
    }
}
