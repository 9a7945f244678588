package dev.kith.community;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.graph.Tally;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Leiden (Traag, Waltman, van Eck, Scientific Reports 2019) for modularity: move nodes, refine the communities,
 * contract the refined parts, and repeat. Time O(m) a sweep. Every community is connected.
 *
 * <p>Departures: nodes move in batches rather than from a queue (see {@link Sweeps}), refinement visits them in
 * order, and the hierarchy is climbed once.
 */
public final class Leiden implements Method<Assignment> {
    static final Parameter<Double> GAMMA = Parameter.number("gamma", 1e-6, 1e6)
            .withDefault(1.0)
            .describedAs("The resolution: higher values give more and smaller communities.");
    static final Parameter<Double> THETA = Parameter.number("theta", 0, 1000)
            .withDefault(0.01)
            .describedAs("The randomness of refinement, relative to the mean weight.");
    static final Parameter<Integer> MAX_LEVELS =
            Parameter.integer("maxLevels", 1, 1000).withDefault(10).describedAs("The most levels of contraction.");
    static final Parameter<Double> TOLERANCE = Parameter.number("tolerance", 0, 1)
            .withDefault(0.0001)
            .describedAs("A level ends when a sweep raises modularity by no more than this.");

    @Override
    public Declaration declaration() {
        return Declaration.of("leiden", Kind.COMMUNITY, "modularity")
                .describedAs("Finds connected communities of high modularity, and their number.")
                .citing("Traag, Waltman, van Eck: From Louvain to Leiden, Scientific Reports 2019")
                .costing("O(sweeps·m)")
                .with(Trait.WEIGHTS)
                .taking(GAMMA, THETA, MAX_LEVELS, TOLERANCE);
    }

    @Override
    public long bytes(Size size, Config config) {
        long twoLevels = 16 * size.undirectedArcs();
        return size.undirectedCopyBytes() + twoLevels + 64 * size.nodes() + size.threads() * Tally.bytes(size.nodes());
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        Level level = Level.of(graph, job);
        double volume = graph.volume();
        double resolution = config.get(GAMMA) / volume;
        double randomness = config.get(THETA) * volume / graph.arcCount();
        PerWorker<Tally> tallies = new PerWorker<>(job, () -> new Tally(graph.nodeCount()));

        int[] nodeAtLevel = IntStream.range(0, graph.nodeCount()).toArray();
        int[] community = nodeAtLevel.clone();
        int maxLevels = config.get(MAX_LEVELS);
        for (int depth = 0; depth < maxLevels; depth++) {
            job.phase("finding communities", depth, maxLevels);
            long seed = Seeds.mix(job.seed(), depth);
            new LocalMoves(level, community, resolution)
                    .run(config.get(TOLERANCE) * volume / 2, depth == 0, seed, tallies, job);
            int communityCount = numberDensely(community, job);
            if (communityCount == level.nodeCount() || depth == maxLevels - 1) {
                break;
            }
            int[] refined = new Refinement(level, Groups.of(community, communityCount), resolution, randomness)
                    .run(community, seed, tallies, job);
            int partCount = numberDensely(refined, job);
            rename(nodeAtLevel, refined, job);
            level = level.contract(refined, partCount, tallies, job);
            community = communitiesOfParts(community, refined, partCount);
        }
        int[] pieces = level.connectedPieces(community, job);
        rename(nodeAtLevel, pieces, job);
        return Assignment.largestFirst(nodeAtLevel, pieces.length, Map.of());
    }

    /** Each is named after its first part. The parts of one community follow each other. */
    private static int[] communitiesOfParts(int[] communityOf, int[] partOf, int partCount) {
        int[] ofPart = new int[partCount];
        for (int node = 0; node < partOf.length; node++) {
            ofPart[partOf[node]] = communityOf[node];
        }
        for (int part = 0, first = 0, community = -1; part < partCount; part++) {
            first = ofPart[part] == community ? first : part;
            community = ofPart[part];
            ofPart[part] = first;
        }
        return ofPart;
    }

    /** Renumbers groups from 0, keeping their order, and returns their number. */
    private static int numberDensely(int[] groups, Job job) {
        int[] numbers = new int[groups.length];
        for (int group : groups) {
            numbers[group] = 1;
        }
        int count = 0;
        for (int group = 0; group < numbers.length; group++) {
            int used = numbers[group];
            numbers[group] = count;
            count += used;
        }
        rename(groups, numbers, job);
        return count;
    }

    private static void rename(int[] groups, int[] names, Job job) {
        job.forEach(groups.length, 16, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                groups[node] = names[groups[node]];
            }
        });
    }
}
