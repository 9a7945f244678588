package dev.kith.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RotationTest {
    @Property(seed = "1")
    void distancesStay(@ForAll long seed, @ForAll @IntRange(min = 1, max = 300) int dimension) {
        Random random = new Random(seed);
        float[][] rows = new float[2][dimension];
        for (float[] row : rows) {
            for (int k = 0; k < dimension; k++) {
                row[k] = (float) random.nextGaussian();
            }
        }
        double distance = Vectors.squaredDistance(rows[0], rows[1]);
        double length = Vectors.length(rows[0]);
        Rotation rotation = new Rotation(dimension);
        rotation.apply(rows[0]);
        rotation.apply(rows[1]);
        assertThat(Vectors.squaredDistance(rows[0], rows[1])).isCloseTo(distance, within(1e-3));
        assertThat(Vectors.length(rows[0])).isCloseTo(length, within(1e-4));
    }

    @Test
    void oneCoordinateIsSpreadOverAll() {
        float[] row = new float[64];
        row[5] = 8;
        new Rotation(64).apply(row);
        for (float value : row) {
            assertThat(Math.abs(value)).isEqualTo(1);
        }
    }
}
