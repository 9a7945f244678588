package dev.kith.analysis.alignment;

import dev.kith.graph.ColourHashes;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The {@link ColourHashes} of two graphs, numbered together. Nodes share a colour if attributes, known pairs and
 * structure cannot tell them apart within {@link #MAX_HOPS}.
 */
record Colours(int[] ofA, int[] ofB) {
    private static final int MAX_HOPS = 32;

    /** Counting colours costs more than a hop, so beyond this many hops it is done only once in as many. */
    private static final int HOPS_PER_COUNT = 4;

    /** The hashes, apart, joined and sorted, and the distinct ones of two counts. */
    static long bytes(long nodes) {
        return 40 * nodes;
    }

    static Colours of(Graph a, Graph b, Attributes attributes, List<Pair> known, Job job) {
        job.phase("colouring nodes");
        long[] ofA = new long[a.nodeCount()];
        long[] ofB = new long[b.nodeCount()];
        ColourHashes.addValues(ofA, attributes.ofA(), Dense.width(attributes.ofA()), job);
        ColourHashes.addValues(ofB, attributes.ofB(), Dense.width(attributes.ofB()), job);
        for (int i = 0; i < known.size(); i++) {
            ofA[known.get(i).source()] = Seeds.mix(1, i);
            ofB[known.get(i).target()] = Seeds.mix(1, i);
        }
        long[] distinct = {};
        for (int hops = 1, before = -1; hops <= MAX_HOPS && distinct.length > before; hops++) {
            ofA = ColourHashes.refined(a, ofA, job);
            ofB = ColourHashes.refined(b, ofB, job);
            if (hops < HOPS_PER_COUNT || hops % HOPS_PER_COUNT == 0) {
                before = distinct.length;
                distinct = ColourHashes.distinct(ArrayUtils.addAll(ofA, ofB), job);
            }
        }
        return new Colours(ColourHashes.numbers(ofA, distinct, job), ColourHashes.numbers(ofB, distinct, job));
    }
}
