package dev.kith.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.runtime.KithException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ModelFormatTest {
    private static final float[][] RAGGED = {{1.5f, -0f, Float.MIN_VALUE}, {}, {Float.MAX_VALUE}};
    private static final List<String> NAMES = List.of("", "Größe 😀", "a:b");
    private static final String TEXT = sample();

    private static String sample() {
        Model model = Model.blank();
        model.rows("rows", 3, Model.ANY, () -> RAGGED);
        model.integers("kept", 2, 9, () -> new int[] {8, 0});
        model.texts("names", () -> NAMES);
        return model.text();
    }

    @Test
    void whatWasLearnedComesBackWithoutLearning() {
        Model model = Model.read(" " + TEXT + "\n");
        assertThat(model.rows("rows", 3, Model.ANY, () -> null)).isDeepEqualTo(RAGGED);
        assertThat(model.integers("kept", 2, 9, () -> null)).containsExactly(8, 0);
        assertThat(model.texts("names", () -> null)).isEqualTo(NAMES);
        assertThat(model.text()).isEqualTo(TEXT);
    }

    @Test
    void aPartOfAnotherShapeOrTypeIsRefused() {
        Model model = Model.read(TEXT);
        assertRefused(() -> model.rows("rows", 2, Model.ANY, () -> null), "'rows'");
        assertRefused(() -> model.matrix("rows", 3, 3, () -> null), "'rows'");
        assertRefused(() -> model.integers("kept", 2, 8, () -> null), "'kept'");
        assertRefused(() -> model.texts("kept", () -> null), "'kept'");
        assertRefused(() -> model.texts("absent", () -> null), "'absent'");
    }

    @Test
    void everyCutAndEveryChangedCharacterIsNoticed() {
        for (int at = "kith:1:".length(); at < TEXT.length(); at++) {
            String before = TEXT.substring(0, at);
            String changed = before + (TEXT.charAt(at) == 'A' ? 'B' : 'A') + TEXT.substring(at + 1);
            assertRefused(() -> Model.read(before), "cut short or altered");
            assertRefused(() -> Model.read(changed), "cut short or altered");
        }
    }

    @Test
    void aNameANewerVersionAndAnOversizedModelEachGetTheirOwnMessage() {
        assertRefused(() -> Model.read("myModel"), "keeps no models by name");
        assertRefused(() -> Model.read(TEXT.replace("kith:1:", "kith:2:")), "Upgrade Kith");
        assertRefused(() -> Model.read(TEXT + "A".repeat(ModelFormat.MAX_LENGTH)), "the limit is 32.0 MiB");
        Model huge = Model.blank();
        huge.vector("wide", Model.ANY, () -> new float[7 << 20]);
        assertRefused(huge::text, "Lower embeddingDimension");
    }

    /** With the checksum made right again, so that the damage reaches the reader. */
    @Property(seed = "1", tries = 3000)
    void aDamagedPayloadIsReadWholeOrRefused(@ForAll long seed) {
        try {
            String again = Model.read(Damage.to(TEXT, seed)).text();
            assertThat(Model.read(again).text()).isEqualTo(again);
        } catch (KithException refusal) {
            assertThat(refusal).hasMessageStartingWith("The model is damaged");
        }
    }

    private static void assertRefused(Runnable use, String words) {
        assertThatThrownBy(use::run).isInstanceOf(KithException.class).hasMessageContaining(words);
    }
}
