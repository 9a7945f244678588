package dev.kith.benchmarks.speed;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One plugin's side of a row, as Cypher. The last timed query, or one that undoes it, may return a column {@code figure}, which says how good
 * its result is.
 *
 * @param setUp run once per server, however many rows name the same query
 * @param undo run after every run, untimed, so that the next one meets the same state
 * @param shortWarmUp marks work so slow that it warms up on this query, and is measured once for all rows that share it
 */
record Work(
        List<String> setUp,
        List<String> timed,
        List<String> undo,
        @Nullable String shortWarmUp) {
    static Work timing(String... queries) {
        return new Work(List.of(), List.of(queries), List.of(), null);
    }

    Work after(String... queries) {
        return new Work(List.of(queries), timed, undo, shortWarmUp);
    }

    Work undoneBy(String... queries) {
        return new Work(setUp, timed, List.of(queries), shortWarmUp);
    }

    Work warmedUpBy(String query) {
        return new Work(setUp, timed, undo, query);
    }
}
