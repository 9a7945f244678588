package dev.kith.embed.walk;

import dev.kith.method.Config;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLongArray;

/** What follows from how often tokens occur: which to thin out, and which to draw as negatives. */
final class Frequencies {
    private final float[] keepChance;
    private final Noise noise;

    Frequencies(Corpus corpus, Config config, long seed, Job job) {
        long[] counts = count(corpus, seed, job);
        keepChance = keepChances(counts, config.get(SkipGram.THINNING));
        noise = new Noise(corpus, counts, config.get(SkipGram.NOISE_EXPONENT));
    }

    boolean keeps(int token, SplittableRandom random) {
        return keepChance[token] >= 1 || random.nextDouble() < keepChance[token];
    }

    Noise noise() {
        return noise;
    }

    private static long[] count(Corpus corpus, long seed, Job job) {
        AtomicLongArray counts = new AtomicLongArray(corpus.vocabularySize());
        PerWorker<Sequence[]> groups = new PerWorker<>(job, () -> Sequence.group(corpus));
        job.forEach(corpus.sampleCount(), 32L * corpus.maxLength(), (worker, from, to) -> {
            Sequence[] group = groups.get(worker);
            for (int first = from; first < to; first += group.length) {
                int count = Math.min(group.length, to - first);
                Sequence.draw(group, count, first, 1, corpus, seed);
                for (int i = 0; i < count; i++) {
                    tally(group[i], counts);
                }
            }
        });
        long[] result = new long[counts.length()];
        Arrays.setAll(result, counts::get);
        return result;
    }

    private static void tally(Sequence sequence, AtomicLongArray counts) {
        for (int i = 0; sequence.length > 1 && i < sequence.length; i++) {
            if (sequence.tokens[i] != Corpus.BREAK) {
                counts.incrementAndGet(sequence.tokens[i]);
            }
        }
    }

    private static float[] keepChances(long[] counts, double thinning) {
        double total = (double) Arrays.stream(counts).sum();
        long occurring = Arrays.stream(counts).filter(count -> count > 0).count();
        double threshold = total * Math.max(thinning, 1.0 / Math.max(1, occurring));
        float[] chances = new float[counts.length];
        for (int token = 0; token < counts.length; token++) {
            double rarity = threshold / Math.max(1, counts[token]);
            chances[token] = (float) (Math.sqrt(rarity) + rarity);
        }
        return chances;
    }
}
