package dev.kith.subgraph;

import static dev.kith.method.CommonKeys.DIMENSION;
import static dev.kith.subgraph.SubgraphWalks.WALKS_PER_NODE;

import dev.kith.embed.walk.Corpus;
import dev.kith.embed.walk.SkipGram;
import dev.kith.graph.Groups;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Structural sub2vec (Adhikari, Zhang, Ramakrishnan, Prakash, PAKDD 2018): a subgraph is a document whose words come from
 * random walks, and {@link SkipGram} trains documents to predict their words (the paper's DBON). A walk spells each node
 * as its degree relative to the size of the subgraph. Training costs the same on any large graph; embedding takes
 * O(m log n + walks·length·d).
 *
 * <p>Departures: training sees a sample of the documents, and each vector is then the mean of its document's words, as in
 * Doc2VecC (Chen, ICLR 2017). A vector trained for every document takes many times as long to become as good. Each walk
 * is also spelled by types and absolute degrees, as in a large sparse subgraph all relative degrees are alike. A word is
 * a walk of a few nodes, which stands in for the window of the paper's DM variant. Walks start anywhere, so they see
 * every component. Subgraphs that colour refinement cannot tell apart are one document. The variant that spells node
 * ids is left out, since groups share no node and so would share no word.
 */
public final class Sub2Vec implements SubgraphEmbedder {
    static final Parameter<Integer> WALK_LENGTH = Parameter.integer("walkLength", 1, 16)
            .withDefault(3)
            .describedAs("The most nodes in a word. Longer words tell more apart, and fewer subgraphs share them.");
    static final Parameter<Double> INITIAL_RATE = SkipGram.INITIAL_RATE.withDefault(0.1);

    private static final double[] RELATIVE_DEGREES = {0.05, 0.1, 0.15, 0.2, 0.25, 0.5, 0.75, 1};

    /** Words are hashed to this many tokens. */
    private static final int WORDS = 1 << 14;

    private static final int MOST_DOCUMENTS = 1024;
    private static final int LINES_PER_DOCUMENT = 32;
    private static final int FEWEST_LINES = 1024;

    /** Sixteen words, each written as its document, itself and a break. */
    private static final int LINE_LENGTH = 3 * 16;

    @Override
    public Declaration declaration() {
        return Declaration.of("sub2vec", Kind.ROLE, "walks")
                .describedAs(
                        "Treats a subgraph as a document, whose words are the types and degrees along short walks.")
                .citing("Adhikari, Zhang, Ramakrishnan, Prakash: Sub2Vec: Feature Learning for Subgraphs, PAKDD 2018")
                .costing(
                        "O(m log n + n·walksPerNode·walkLength·d), after training whose cost does not grow with the graph")
                .with(Trait.ORDER_INDEPENDENT)
                .taking(Subgraphs.PROPERTY)
                .taking(Types.KEYS)
                .taking(DIMENSION, WALK_LENGTH, WALKS_PER_NODE, SkipGram.EPOCHS, INITIAL_RATE, SkipGram.FINAL_RATE);
    }

    @Override
    public void validate(Config config) {
        SkipGram.validate(ofTraining(config));
    }

    @Override
    public long bytes(Size size, long count, Config config) {
        return RankedSubgraphs.bytes(
                size,
                SkipGram.bytes(WORDS + MOST_DOCUMENTS, LINE_LENGTH, size.threads(), config)
                        + size.threads() * Bytes.matrix(SubgraphWalks.MOST_WALKS, config.get(WALK_LENGTH))
                        + Bytes.matrix(count, config.get(DIMENSION)));
    }

    @Override
    public float[][] embed(Subgraphs subgraphs, Config config, Job job) {
        RankedSubgraphs ranked = RankedSubgraphs.of(subgraphs, config, job);
        RankedSubgraphs.Shapes shapes = ranked.shapes(job);
        SubgraphWalks walks = new SubgraphWalks(ranked, config.get(WALK_LENGTH), config, job);
        Documents sample = new Documents(ranked, walks, Groups.spread(shapes.examples(), MOST_DOCUMENTS));
        float[] @Nullable [] words = SkipGram.train(sample, ofTraining(config), job);

        job.phase("embedding");
        int dimension = config.get(DIMENSION);
        float[][] means = new float[shapes.examples().length][];
        job.forEach(means.length, 256L * dimension, (worker, from, to) -> {
            for (int shape = from; shape < to; shape++) {
                job.check();
                means[shape] = meanWord(ranked, shapes.examples()[shape], walks, words, dimension);
            }
        });
        return shapes.share(means);
    }

    private static Config ofTraining(Config config) {
        return SkipGram.adjacentOnly(config).with(INITIAL_RATE, config.get(INITIAL_RATE));
    }

    /** A word that training never met counts as zeros. */
    private static float[] meanWord(
            RankedSubgraphs ranked, int subgraph, SubgraphWalks walks, float[] @Nullable [] vectors, int dimension) {
        float[] mean = new float[dimension];
        int[][] all = walks.all(subgraph);
        for (int[] walk : all) {
            int[] words = words(ranked, subgraph, walk);
            for (int word : words) {
                if (vectors[word] != null) {
                    Vectors.addScaled(mean, 1f / (all.length * words.length), vectors[word]);
                }
            }
        }
        return mean;
    }

    /** Each beginning of the walk, in both spellings. */
    private static int[] words(RankedSubgraphs ranked, int subgraph, int[] walk) {
        int[] words = new int[2 * walk.length];
        long byRelativeDegree = 0;
        long byToken = 1;
        for (int i = 0; i < walk.length; i++) {
            double share =
                    (double) ranked.graph().degree(walk[i]) / ranked.subgraphs().size(subgraph);
            int found = Arrays.binarySearch(RELATIVE_DEGREES, share);
            byRelativeDegree = Seeds.mix(byRelativeDegree, found < 0 ? -found - 1 : found);
            byToken = Seeds.mix(byToken, ranked.tokens()[walk[i]]);
            words[2 * i] = Math.floorMod(byRelativeDegree, WORDS);
            words[2 * i + 1] = Math.floorMod(byToken, WORDS);
        }
        return words;
    }

    /** The first tokens are the words, and the others the documents. */
    private record Documents(RankedSubgraphs ranked, SubgraphWalks walks, int[] subgraphs) implements Corpus {
        @Override
        public int write(long index, SplittableRandom random, int[] tokens) {
            int document = (int) (index % subgraphs.length);
            for (int at = 0; at < LINE_LENGTH; at += 3) {
                int[] words = words(ranked, subgraphs[document], walks.any(subgraphs[document], random));
                tokens[at] = WORDS + document;
                tokens[at + 1] = words[random.nextInt(words.length)];
                tokens[at + 2] = BREAK;
            }
            return LINE_LENGTH;
        }

        @Override
        public int vocabularySize() {
            return WORDS + subgraphs.length;
        }

        @Override
        public long sequenceCount() {
            return sampleCount();
        }

        @Override
        public int sampleCount() {
            return Math.max(FEWEST_LINES, LINES_PER_DOCUMENT * subgraphs.length);
        }

        @Override
        public int maxLength() {
            return LINE_LENGTH;
        }

        @Override
        public int typeCount() {
            return 2;
        }

        @Override
        public int typeOf(int token) {
            return token < WORDS ? 0 : 1;
        }
    }
}
