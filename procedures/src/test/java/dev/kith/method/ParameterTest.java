package dev.kith.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ParameterTest {
    private static final Parameter<Integer> SIZE =
            Parameter.integer("size", 1, 200).describedAs("How large.");
    private static final Parameter<Double> RATE = Parameter.number("rate", 0.001, 10);

    static Stream<Object> formsOf128() {
        return Stream.of(128, 128L, 128.0, 128f, "128", " 128 ", "128.0", "1.28e2", "+128");
    }

    static Stream<Object> notSizes() {
        return Stream.of(
                0,
                201,
                1.5,
                (1L << 32) + 5,
                Double.NaN,
                Double.POSITIVE_INFINITY,
                "",
                "ten",
                "1e999999999",
                "1e-999999999",
                "9".repeat(100_000),
                true,
                List.of(5),
                Map.of());
    }

    @ParameterizedTest
    @MethodSource("formsOf128")
    void anIntegerIsReadInAnyForm(Object value) {
        assertThat(SIZE.parse(value)).isEqualTo(128);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("notSizes")
    void anythingElseIsRefusedBrieflyWithTheKeyAndItsRange(Object value) {
        assertThatThrownBy(() -> SIZE.parse(value))
                .isInstanceOf(KithException.class)
                .hasMessageStartingWith("size must be an integer from 1 to 200, but is ")
                .message()
                .hasSizeLessThan(150);
    }

    @Property(seed = "1")
    void aLongKeepsEveryBit(@ForAll long value) {
        assertThat(Parameter.longInteger("seed").parse(value)).isEqualTo(value);
        assertThat(Parameter.longInteger("seed").parse(Long.toString(value))).isEqualTo(value);
    }

    @Test
    void aNumberIncludesItsBounds() {
        assertThat(Stream.of(0.001, "0.5", 10L).map(RATE::parse)).containsExactly(0.001, 0.5, 10.0);
        for (Object value : List.of(0, 10.001, Double.NaN, "0,5", "1e999")) {
            assertThatThrownBy(() -> RATE.parse(value))
                    .hasMessageStartingWith("rate must be a number from 0.001 to 10,");
        }
    }

    @Test
    void flagsAndChoicesIgnoreCaseAndSpace() {
        assertThat(Stream.of(true, " TRUE", "false").map(Parameter.flag("raw")::parse))
                .containsExactly(true, true, false);
        assertThatThrownBy(() -> Parameter.flag("raw").parse("yes"))
                .hasMessage("raw must be true or false, but is 'yes'.");
        Parameter<Kind> kind = Kind.parameter();
        assertThat(kind.parse("Role ")).isEqualTo(Kind.ROLE);
        assertThatThrownBy(() -> kind.parse("100%s"))
                .hasMessage("kind must be one of 'community', 'role', but is '100%s'.");
    }

    @Test
    void aNameIsKeptAsTyped() {
        Parameter<String> name = Parameter.text("name");
        assertThat(name.parse(" a`b ")).isEqualTo(" a`b ");
        assertThatThrownBy(() -> name.parse(" ")).hasMessageContaining("must be a name in quotes");
        assertThatThrownBy(() -> name.parse(5)).hasMessage("name must be a name in quotes, but is 5.");
    }

    @Test
    void aListChecksEachItemAndItsLength() {
        Parameter<List<Integer>> sizes = SIZE.list(2);
        assertThat(sizes.parse(List.of(1L, "2"))).containsExactly(1, 2);
        assertThat(sizes.parse(7)).containsExactly(7);
        assertThat(sizes.parse(List.of())).isEmpty();
        for (Object value : List.of(List.of(1, 2, 3), List.of(1, 0), Arrays.asList(1, null))) {
            assertThatThrownBy(() -> sizes.parse(value))
                    .isInstanceOf(KithException.class)
                    .hasMessageContaining("a list of up to 2");
        }
    }

    @Test
    void aConfigGivesTheLastValueElseTheDefaultElseAnError() {
        Config config = Config.DEFAULTS.with(SIZE, 3).with(SIZE, "4");
        assertThat(config.get(SIZE.withDefault(9))).isEqualTo(4);
        assertThat(Config.DEFAULTS.get(SIZE.withDefault(9))).isEqualTo(9);
        assertThat(config.isGiven(RATE.withDefault(1.0))).isFalse();
        assertThatThrownBy(() -> Config.DEFAULTS.get(SIZE))
                .hasMessage("size is required, and must be an integer from 1 to 200. How large.");
    }
}
