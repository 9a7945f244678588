package dev.kith.neo4j.question;

import dev.kith.neo4j.output.Rows;
import dev.kith.runtime.Job;
import dev.kith.runtime.Sorts;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;

/** Rows for the target nodes, highest score first. */
final class RankedRows {
    static final long BYTES_PER_NODE = 24;

    interface RowFactory<T> {
        T createRow(Node stored, int node, List<String> warnings);
    }

    private RankedRows() {}

    /**
     * @param score from 0 up; equal ones keep the order of the nodes
     * @param limit the most rows; deleted nodes do not count
     */
    static <T> Stream<T> of(Inquiry inquiry, int[] targets, IntToDoubleFunction score, int limit, RowFactory<T> maker) {
        Job job = inquiry.job();
        job.phase("ranking");
        long[] keys = new long[targets.length];
        job.forEach(keys.length, 256, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                // The bits of floats that are not negative sort as their values do.
                keys[i] = (long) ~Float.floatToIntBits((float) score.applyAsDouble(targets[i])) << 32 | targets[i];
            }
        });
        int[] order = Arrays.stream(Sorts.ascending(keys, job))
                .mapToInt(key -> (int) key)
                .toArray();

        return Rows.of(
                        inquiry.source().nodes(),
                        order,
                        (stored, node) -> List.<Rows.Row<T>>of(warnings -> maker.createRow(stored, node, warnings)))
                .limit(limit);
    }
}
