package dev.kith.neo4j.projection;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.LongToIntFunction;
import org.apache.commons.lang3.ArrayUtils;

/** The store id of each projected node, and the way back. Immutable. */
public final class NodeIds {
    public static final int ABSENT = -1;

    /** An upper bound: the ids, and a hash table just after it has doubled. */
    public static final int MAX_BYTES_PER_NODE = 48;

    /** How thinly the ids may lie for an array over their range to be no larger than a hash table. */
    private static final int MAX_SPARSITY = 8;

    private final long[] ids;
    private final LongToIntFunction index;
    private final long bytes;

    public NodeIds(long[] ids) {
        this.ids = ids;
        long lowest = Arrays.stream(ids).min().orElse(0);
        long range = Arrays.stream(ids).max().orElse(0) - lowest + 1;
        if (range == ids.length && ArrayUtils.isSorted(ids)) {
            // As after an import. A table would cost each relationship two cache misses.
            index = id -> id >= lowest && id - lowest < range ? (int) (id - lowest) : ABSENT;
            bytes = 8L * ids.length;
        } else if (range <= Math.min((long) MAX_SPARSITY * ids.length, Integer.MAX_VALUE / 2)) {
            int[] byOffset = new int[(int) range];
            Arrays.fill(byOffset, ABSENT);
            for (int node = 0; node < ids.length; node++) {
                byOffset[(int) (ids[node] - lowest)] = node;
            }
            index = id -> id >= lowest && id - lowest < byOffset.length ? byOffset[(int) (id - lowest)] : ABSENT;
            bytes = 8L * ids.length + 4 * range;
        } else {
            Long2IntOpenHashMap byId = new Long2IntOpenHashMap(ids.length);
            byId.defaultReturnValue(ABSENT);
            for (int node = 0; node < ids.length; node++) {
                byId.put(ids[node], node);
            }
            index = byId::get;
            bytes = 40L * ids.length;
        }
    }

    public int count() {
        return ids.length;
    }

    public long idOf(int node) {
        return ids[node];
    }

    /** The node with a store id, or {@link #ABSENT}. */
    public int nodeOf(long id) {
        return index.applyAsInt(id);
    }

    public long bytes() {
        return bytes;
    }
}
