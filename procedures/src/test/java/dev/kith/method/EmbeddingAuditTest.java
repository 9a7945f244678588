package dev.kith.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.runtime.KithException;
import dev.kith.testing.Jobs;
import java.util.List;
import org.junit.jupiter.api.Test;

class EmbeddingAuditTest {
    @Test
    void valuesThatAreNotFiniteAreRefused() {
        for (float value : new float[] {Float.NaN, Float.NEGATIVE_INFINITY}) {
            assertThatThrownBy(() -> audit(Kind.ROLE, new float[][] {{1}, {value}}))
                    .isInstanceOf(KithException.class)
                    .hasMessageContaining("sample overflowed");
        }
    }

    @Test
    void aZeroRowMeansNoVectorOnlyFromACommunityMethod() {
        assertArrayEquals(
                new float[][] {{0}, {1}},
                audit(Kind.ROLE, new float[][] {{0}, {1}}).rows());
        assertArrayEquals(
                new float[][] {null, {1}},
                audit(Kind.COMMUNITY, new float[][] {{0}, {1}}).rows());
        assertThatThrownBy(() -> audit(Kind.COMMUNITY, new float[2][1])).hasMessageContaining("could embed no node");
    }

    @Test
    void equalVectorsEarnAWarning() {
        assertThat(audit(Kind.ROLE, new float[][] {{2}, {2}}).warnings())
                .singleElement()
                .asString()
                .contains("same structure");
        assertThat(audit(Kind.ROLE, new float[][] {{2}, {3}}).warnings()).isEmpty();
    }

    private record Audited(float[][] rows, List<String> warnings) {}

    private static Audited audit(Kind kind, float[][] rows) {
        return Jobs.run(job -> new Audited(
                EmbeddingAudit.check(Embedding.of(1, rows), Declaration.of("sample", kind, ""), job)
                        .rows(),
                job.warnings()));
    }
}
