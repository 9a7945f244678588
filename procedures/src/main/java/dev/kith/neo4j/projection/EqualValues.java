package dev.kith.neo4j.projection;

import dev.kith.graph.Categories;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Groups stored values as Cypher compares them, so that 1 equals 1.0. */
public final class EqualValues {
    private static final int CATEGORY_BLOCK = 256;
    private static final int BYTES_PER_CATEGORY = 80;

    private EqualValues() {}

    /** A null is in no group. This reserves its own memory. */
    public static Categories of(@Nullable Object[] stored, Call call) {
        int nodeCount = stored.length;
        call.reserveMore(12L * nodeCount);
        Map<Object, Integer> seen = new HashMap<>();
        int[] groups = new int[nodeCount];
        for (int node = 0; node < nodeCount; node++) {
            if (node % CATEGORY_BLOCK == 0) {
                call.job.check();
            }
            Object value = stored[node];
            groups[node] = value == null
                    ? -1
                    : seen.computeIfAbsent(StoredValues.canonicalize(value), fresh -> {
                        if (seen.size() % CATEGORY_BLOCK == 0) {
                            call.reserveMore(CATEGORY_BLOCK * (BYTES_PER_CATEGORY + 4 * StoredValues.bytes(value)));
                        }
                        return seen.size();
                    });
        }
        List<Object> values =
                seen.keySet().stream().sorted((a, b) -> compare(a, b, call.job)).toList();
        int[] rank = new int[values.size()];
        for (int i = 0; i < rank.length; i++) {
            rank[Objects.requireNonNull(seen.get(values.get(i)))] = i;
        }
        Arrays.setAll(groups, node -> groups[node] < 0 ? -1 : rank[groups[node]]);
        return new Categories(groups, values);
    }

    /** Integers by size, and before all else, which goes by its text. */
    private static int compare(Object a, Object b, Job job) {
        if (a instanceof Long x && b instanceof Long y) {
            return Long.compare(x, y);
        }
        job.check();
        int byType = Boolean.compare(b instanceof Long, a instanceof Long);
        byType = byType != 0 ? byType : Boolean.compare(b instanceof String, a instanceof String);
        return byType != 0 ? byType : a.toString().compareTo(b.toString());
    }
}
