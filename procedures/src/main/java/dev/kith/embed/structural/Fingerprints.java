package dev.kith.embed.structural;

import dev.kith.graph.ColourHashes;
import dev.kith.runtime.Job;
import org.jspecify.annotations.Nullable;

/** Hashes of rows, which stand for their values wherever the numbers of the nodes must play no part. */
public final class Fingerprints {
    private Fingerprints() {}

    /** 0 for a null row. */
    public static long[] of(float[] @Nullable [] rows, int width, Job job) {
        long[] hashes = new long[rows.length];
        ColourHashes.addValues(hashes, rows, width, job);
        return hashes;
    }
}
