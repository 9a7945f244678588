package dev.kith.model;

import java.util.List;

/** One named value of a model. Rows may differ in length. */
sealed interface Part {
    record Texts(List<String> values) implements Part {}

    record Integers(int[] values) implements Part {}

    record Floats(float[][] rows) implements Part {}
}
