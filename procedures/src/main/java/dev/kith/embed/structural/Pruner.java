package dev.kith.embed.structural;

import dev.kith.runtime.Job;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** Keeps the features whose {@link LogBins} are unlike those of all that were kept before them. */
final class Pruner {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;

    private final List<Feature> base;
    private final double binFraction;
    private final int exceptions;
    private final Job job;

    /** Made on first use, as applying a model needs none. */
    private final List<byte[]> keptBins = new ArrayList<>();

    /** Two features are alike if at least the share {@code cutoff} of the nodes agrees in them. */
    Pruner(List<Feature> base, double binFraction, double cutoff, Job job) {
        this.base = List.copyOf(base);
        this.binFraction = binFraction;
        this.job = job;
        int nodes = base.get(0).values().length;
        exceptions = nodes - (int) Math.ceil(cutoff * nodes);
    }

    /**
     * The positions of the first {@code room} novel candidates. Bins agree if at most {@code tolerance} apart, which
     * together with the highest bin must fit a signed byte.
     */
    int[] keepNovel(List<Feature> candidates, int tolerance, int room) {
        if (keptBins.isEmpty()) {
            keptBins.addAll(LogBins.ofEach(base, binFraction, job));
        }
        List<byte[]> bins = LogBins.ofEach(candidates, binFraction, job);
        IntStream.Builder novel = IntStream.builder();
        for (int i = 0, taken = 0; i < bins.size() && taken < room; i++) {
            if (isNovel(bins.get(i), tolerance)) {
                novel.add(i);
                keptBins.add(bins.get(i));
                taken++;
            }
        }
        return novel.build().toArray();
    }

    private boolean isNovel(byte[] bins, int tolerance) {
        AtomicBoolean known = new AtomicBoolean();
        job.forEach(keptBins.size(), 1024L + exceptions, (worker, from, to) -> {
            for (int older = from; older < to && !known.get(); older++) {
                if (areAlike(bins, keptBins.get(older), tolerance)) {
                    known.set(true);
                }
            }
        });
        return !known.get();
    }

    /** Eight nodes at a time: the top bit of a byte is set where one bin exceeds the other by more than the tolerance. */
    private boolean areAlike(byte[] one, byte[] other, int tolerance) {
        long bias = (Byte.MAX_VALUE - tolerance) * EACH_BYTE;
        int words = one.length / Long.BYTES;
        int different = 0;
        for (int node = words * Long.BYTES; node < one.length; node++) {
            different += Math.abs(one[node] - other[node]) > tolerance ? 1 : 0;
        }
        for (int word = 0; word < words && different <= exceptions; word++) {
            long gaps = (long) WORDS.get(one, word * Long.BYTES) - (long) WORDS.get(other, word * Long.BYTES);
            different += Long.bitCount(((bias + gaps) | (bias - gaps)) & (EACH_BYTE << 7));
        }
        return different <= exceptions;
    }
}
