package dev.kith.subgraph;

import dev.kith.embed.walk.RandomWalks;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Uniform random walks of one length inside ranked subgraphs. The walk of an isolated node stays where it is. */
final class SubgraphWalks {
    static final int MOST_WALKS = 4096;
    static final Parameter<Integer> WALKS_PER_NODE = Parameter.integer("walksPerNode", 1, 1000)
            .withDefault(10)
            .describedAs("The walks from each node that a vector is the mean of, up to 4,096 in a subgraph.");

    private final Subgraphs subgraphs;
    private final RandomWalks walks;
    private final int walksPerNode;
    private final long seed;

    SubgraphWalks(RankedSubgraphs ranked, int length, Config config, Job job) {
        subgraphs = ranked.subgraphs();
        walks = new RandomWalks(
                ranked.graph(), IntStream.range(0, ranked.graph().nodeCount()).toArray(), length, 1, 1, 1, job);
        walksPerNode = config.get(WALKS_PER_NODE);
        seed = job.seed();
    }

    /** The walks that stand for a subgraph, from starts that are evenly spread. Isomorphic ones get alike walks. */
    int[][] all(int subgraph) {
        SplittableRandom random = Seeds.random(seed, -1);
        long size = subgraphs.size(subgraph);
        int[][] all = new int[(int) Math.min(MOST_WALKS, size * walksPerNode)][];
        Arrays.setAll(all, i -> from(subgraphs.from(subgraph) + (int) (i * size / all.length), random));
        return all;
    }

    /** One from a random start. */
    int[] any(int subgraph, SplittableRandom random) {
        return from(subgraphs.from(subgraph) + random.nextInt(subgraphs.size(subgraph)), random);
    }

    private int[] from(int start, SplittableRandom random) {
        int[] walk = new int[walks.maxLength()];
        Arrays.fill(walk, walks.write(start, random, walk), walk.length, start);
        return walk;
    }
}
