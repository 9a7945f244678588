package dev.kith.embed.factorization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.FeatureColumn;
import dev.kith.graph.Features;
import dev.kith.testing.Jobs;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class FeatureUnitsTest {
    @Test
    void absentValuesChangeNoOtherValueAndBecomeZero() {
        List<String> names = List.of("common", "rare");
        float[][] present = {{1, 0}, {2, 0}, {4, 0}, {9, 6}};
        float[][] all = Arrays.copyOf(present, 9);
        Arrays.fill(all, 4, 9, new float[] {4, 1.5f});
        BitSet absentNodes = new BitSet();
        absentNodes.set(4, 9);
        FeatureColumn column = new FeatureColumn(absentNodes, 0, node -> 0);

        FeatureUnits expected = Jobs.run(job -> new FeatureUnits(new Features(names, present), job));
        FeatureUnits actual =
                Jobs.run(job -> new FeatureUnits(new Features(names, all).withColumns(List.of(column, column)), job));

        for (int k = 0; k < names.size(); k++) {
            assertThat(actual.rarity(k)).isEqualTo(expected.rarity(k));
            for (int node = 0; node < all.length; node++) {
                assertThat(actual.standardized(node, k))
                        .isCloseTo(node < 4 ? expected.standardized(node, k) : 0, within(1e-6f));
            }
        }
    }
}
