package dev.kith.embed.walk;

import static dev.kith.method.CommonKeys.DIMENSION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.method.Config;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SkipGramTest {
    private static final Config SMALL = Config.DEFAULTS.with(DIMENSION, 8);

    /** One sequence, over and over. */
    private record Repeated(int vocabularySize, IntList sequence) implements Corpus {
        @Override
        public long sequenceCount() {
            return 2000;
        }

        @Override
        public int sampleCount() {
            return 1;
        }

        @Override
        public int maxLength() {
            return sequence.size();
        }

        @Override
        public int write(long index, SplittableRandom random, int[] tokens) {
            sequence.getElements(0, tokens, 0, sequence.size());
            return sequence.size();
        }
    }

    @Test
    void noWindowReachesAcrossABreak() {
        Corpus pairs = new Repeated(4, IntList.of(0, 1, 0, Corpus.BREAK, 2, 3, 2));
        float[][] rows = Jobs.run(job -> SkipGram.train(pairs, SMALL, job));
        assertThat(Scores.cosine(rows[0], rows[1])).isGreaterThan(0.9);
        assertThat(Scores.cosine(rows[0], rows[2])).isLessThan(-0.9);
    }

    @Test
    void refiningKeepsWhatTheCorpusLacksAndAddsWhatIsNew() {
        float[] kept = {1, 2, 3, 4, 5, 6, 7, 8};
        float[][] rows = {{1, 0, 0, 0, 0, 0, 0, 0}, null, kept.clone(), null};
        Jobs.perform(job -> SkipGram.refine(rows, new Repeated(4, IntList.of(0, 1)), SMALL, 1, job));
        assertThat(rows[1]).isNotNull();
        assertThat(rows[2]).isEqualTo(kept);
        assertThat(rows[3]).isNull();
    }
}
