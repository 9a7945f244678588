package dev.kith.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TallyTest {
    @Property(tries = 50, seed = "1")
    void agreesWithAMapOnRowsOfAnyLength(@ForAll long seed) {
        Random random = new Random(seed);
        int[] groupOf = random.ints(100, 0, 40).toArray();
        Tally tally = new Tally(40);
        for (int row = 0; row < 3; row++) {
            int[] targets = random.ints(1 + random.nextInt(700), 0, 100).toArray();
            float[] weights = new float[targets.length];
            Map<Integer, Float> expected = new LinkedHashMap<>();
            for (int arc = 1; arc < targets.length; arc++) {
                weights[arc] = 1 + random.nextInt(9);
                if (targets[arc] != 7 && groupOf[targets[arc]] >= 10 && groupOf[targets[arc]] < 30) {
                    expected.merge(groupOf[targets[arc]], weights[arc], Float::sum);
                }
            }

            tally.addArcs(targets, weights, 1, targets.length, 7, groupOf);
            double total = tally.retain(10, 30);

            assertThat(IntStream.range(0, tally.count()).map(tally::group).boxed())
                    .containsExactlyElementsOf(expected.keySet());
            assertThat(IntStream.range(0, 40))
                    .allMatch(group -> tally.weightOf(group) == expected.getOrDefault(group, 0f));
            assertThat(total)
                    .isEqualTo(expected.values().stream()
                            .mapToDouble(weight -> weight)
                            .sum());
            tally.clear();
        }
    }
}
