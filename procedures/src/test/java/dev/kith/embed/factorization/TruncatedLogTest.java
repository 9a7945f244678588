package dev.kith.embed.factorization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class TruncatedLogTest {
    @Test
    void aboveOneItIsTheLogarithm() {
        DoubleStream.iterate(1 + 1e-9, x -> x < 1e300, x -> Math.pow(x, 1.01)).forEach(x -> {
            double exact = Math.log(x);
            assertThat((double) TruncatedLog.of(x))
                    .isPositive()
                    .isCloseTo(exact, within(2e-7 + Math.ulp((float) exact)));
        });
    }

    @Test
    void upToOneItIsZero() {
        DoubleStream.of(1, Math.nextDown(1.0), Double.MIN_VALUE, 0, -0.0, -0.5, -3, -1e300)
                .forEach(x -> assertThat(TruncatedLog.of(x)).isZero());
    }
}
