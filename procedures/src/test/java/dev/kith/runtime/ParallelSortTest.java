package dev.kith.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.testing.Jobs;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParallelSortTest {
    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "8192, 50", "8193, 50", "20000, 1", "45000, 3", "70001, 1000000"})
    void agreesWithASerialStableSort(int count, int distinctKeys) {
        int[] keys = new Random(count).ints(count, 0, distinctKeys).toArray();
        IntComparator byKey = IntComparator.comparingInt(item -> keys[item]);
        int[] expected = IntStream.range(0, count)
                .boxed()
                .sorted(byKey)
                .mapToInt(item -> item)
                .toArray();

        assertArrayEquals(
                expected,
                Jobs.run(job -> ParallelSort.sorted(IntStream.range(0, count).toArray(), byKey, job)));
    }
}
