package dev.kith.analysis.alignment;

import static dev.kith.method.CommonKeys.DIMENSION;

import dev.kith.embed.structural.Node2Bits;
import dev.kith.linalg.Ranking;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import dev.kith.runtime.Sorts;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Candidates for the other identities of an entity, as in node2bits (Jin, Heimann, Rossi, Koutra, ECML PKDD 2019). The
 * bits of each {@link Node2Bits} code are dealt into bands, and nodes that agree on a whole band share a bucket. The
 * score of a candidate is the share of all bits on which it agrees with the source.
 *
 * <p>Departure: a bucket may hold much of the graph, so it is sorted by the bits of the following bands, and a source
 * meets only the {@link #BUCKET_LIMIT} members nearest to its own place (Charikar, STOC 2002). Time
 * O(bands·n·bucketLimit) beside that of the codes.
 */
public final class BitBuckets implements Aligner {
    static final Parameter<Integer> BAND_BITS = Parameter.integer("bandBits", 1, Integer.SIZE)
            .withDefault(4)
            .describedAs(
                    "For node2bits: the bits on which nodes must agree to share a bucket. More give fewer candidates.");
    static final Parameter<Integer> BUCKET_LIMIT = Parameter.integer("bucketLimit", 2, 100_000)
            .withDefault(64)
            .describedAs("For node2bits: the most members of one bucket that a source is compared with.");

    private static final Node2Bits METHOD = new Node2Bits();
    private static final int DEFAULT_TOP_K = 10;

    /** Its own, and those of the codes. */
    public static final List<Parameter<?>> KEYS = Stream.<Parameter<?>>concat(
                    Stream.of(BAND_BITS, BUCKET_LIMIT), METHOD.declaration().parameters().stream())
            .toList();

    private final Config config;

    public BitBuckets(Config config) {
        METHOD.validate(config);
        if (config.get(BAND_BITS) > config.get(DIMENSION)) {
            throw new KithException(
                    "A code of %d bits has no band of %d. Lower bandBits, or raise embeddingDimension.",
                    config.get(DIMENSION), config.get(BAND_BITS));
        }
        this.config = config;
    }

    private int candidates() {
        return config.find(TOP_K).orElse(DEFAULT_TOP_K);
    }

    @Override
    public long bytes(Size a, Size b) {
        long codes = Bytes.matrix(a.nodes() + b.nodes(), config.get(DIMENSION) / Integer.SIZE + 2);
        long searching = 36 * b.nodes() + Ranking.bytes(a.nodes(), candidates());
        return codes + Math.max(searching, Math.max(METHOD.bytes(a, config), METHOD.bytes(b, config)));
    }

    /** If both are one graph, no node is its own candidate. */
    @Override
    public Ranking align(Input a, Input b, Job job) {
        if (a.equals(b)) {
            long[][] codes = METHOD.codes(a, config, job.seed(), job);
            return search(codes, codes, true, job);
        }
        if (a.graph().isDirected() != b.graph().isDirected() || a.hasTimes() != b.hasTimes()) {
            throw new KithException(
                    "node2bits cannot compare a graph that has %s with one that has none. Project both alike.",
                    a.hasTimes() == b.hasTimes() ? "directions" : "times");
        }
        // With one seed for the walks, nodes of equal number would take the same turns, and look alike for that.
        return search(
                METHOD.codes(new SharedView(a, b, a.model()), config, job.seed(), job),
                METHOD.codes(new SharedView(b, a, b.model()), config, Seeds.mix(job.seed(), 1), job),
                false,
                job);
    }

    Ranking search(long[] @Nullable [] sources, long[] @Nullable [] targets, boolean sameGraph, Job job) {
        int bits = config.get(DIMENSION);
        int bandBits = config.get(BAND_BITS);
        int limit = config.get(BUCKET_LIMIT);
        // A code's bits come gap by gap. Unshuffled, a band would speak of one gap, the first ones of little but
        // degree.
        int[] dealt = Seeds.permutation(job.seed(), bits);
        int[] members = inNeutralOrder(targets, job);
        long[] keys = new long[members.length];
        Ranking found = new Ranking(sources.length, candidates());
        for (int band = 0; band < bits / bandBits; band++) {
            job.phase("searching buckets", band, bits / bandBits);
            int firstBit = band * bandBits;
            job.forEach(members.length, 2 * Integer.SIZE, (worker, from, to) -> {
                for (int i = from; i < to; i++) {
                    keys[i] = key(targets[members[i]], dealt, firstBit) | i;
                }
            });
            long[] sorted = Sorts.ascending(keys, job);
            job.forEach(sources.length, 8L * limit + 256, (worker, from, to) -> {
                for (int source = from; source < to; source++) {
                    long[] code = sources[source];
                    if (code == null || members.length == 0) {
                        continue;
                    }
                    long key = key(code, dealt, firstBit);
                    long beyondBand = -1L >>> bandBits;
                    int start = place(sorted, key & ~beyondBand);
                    int end = place(sorted, key | beyondBand);
                    // Among equal keys it stands anywhere, so that a crowd of equals does not all get the same few.
                    int own = place(sorted, key | Math.floorMod(Seeds.mix(firstBit, source), members.length));
                    int first = Math.max(start, Math.min(end - limit, own - limit / 2));
                    for (int i = first; i < Math.min(end, first + limit); i++) {
                        int target = members[(int) sorted[i]];
                        float score = 1 - (float) differences(code, targets[target]) / bits;
                        if (score > found.bar(source)
                                && !(sameGraph && target == source)
                                && !found.contains(source, target)) {
                            found.offer(source, target, score);
                        }
                    }
                }
            });
        }
        return found;
    }

    /** The nodes that have a code, in an order that says nothing of the store's: by a hash of the code, then at random. */
    private static int[] inNeutralOrder(long[] @Nullable [] codes, Job job) {
        int[] members = Seeds.permutation(Seeds.mix(job.seed(), 2), codes.length, node -> codes[node] != null);
        return Side.sorted(members, node -> (int) (Arrays.stream(codes[node]).reduce(0, Seeds::mix) >>> 33), job);
    }

    /** In its upper half, the band and the bits that follow it. */
    private static long key(long[] code, int[] dealt, int firstBit) {
        long key = 0;
        for (int i = 0; i < Integer.SIZE; i++) {
            int bit = dealt[(firstBit + i) % dealt.length];
            key = key << 1 | (code[bit / Long.SIZE] >>> bit & 1);
        }
        return key << Integer.SIZE;
    }

    private static int place(long[] sorted, long key) {
        int found = Arrays.binarySearch(sorted, key);
        return found < 0 ? ~found : found;
    }

    private static int differences(long[] a, long[] b) {
        int count = 0;
        for (int word = 0; word < a.length; word++) {
            count += Long.bitCount(a[word] ^ b[word]);
        }
        return count;
    }
}
