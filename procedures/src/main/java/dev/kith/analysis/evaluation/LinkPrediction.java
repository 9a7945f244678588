package dev.kith.analysis.evaluation;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells {@link HeldOutLinks} from as many {@link NonLinks}: by logistic regression on the vectors of the two ends, and
 * by the measures of Liben-Nowell and Kleinberg (2007), which see the same reduced graph. Time that of the embedding,
 * plus O(m·log degree), plus a cost for each sampled link.
 *
 * <p>The model learns from links that were held out as well. Those that the embedding has seen look far closer than any
 * new one will. It starts from the cosine of the two vectors and adds their product, difference and sum as far as the
 * training links bear them out, so it serves community and role embeddings alike.
 */
public final class LinkPrediction {
    /** How links are held out. */
    public enum Order {
        RANDOM,
        TIME
    }

    /** The baselines, by the names that GDS has for them. */
    private enum Baseline {
        COMMON_NEIGHBORS("commonNeighbors"),
        ADAMIC_ADAR("adamicAdar"),
        PREFERENTIAL_ATTACHMENT("preferentialAttachment"),
        CHANCE("chance");

        private final String title;

        Baseline(String title) {
            this.title = title;
        }

        double of(Graph graph, int one, int other) {
            return switch (this) {
                case COMMON_NEIGHBORS -> overShared(graph, one, other, node -> 1);
                case ADAMIC_ADAR -> overShared(graph, one, other, node -> 1 / Math.log(graph.degree(node)));
                case PREFERENTIAL_ATTACHMENT -> (double) graph.degree(one) * graph.degree(other);
                case CHANCE -> 0;
            };
        }
    }

    /** How one method ranks the test pairs. */
    public record Figures(String method, boolean isBaseline, Score rocAuc, double averagePrecision) {}

    /** The embedding's figures come first. */
    public record Result(List<Figures> figures, Order order, int testLinks) {}

    static final Parameter<Double> TEST_FRACTION = Parameter.number("testFraction", 0.001, 0.45)
            .withDefault(0.1)
            .describedAs("The share of the links to test on.");
    static final Parameter<Double> TRAIN_FRACTION = Parameter.number("trainFraction", 0.001, 0.45)
            .withDefault(0.1)
            .describedAs("The share of the links that the model learns from. The embedding sees neither share.");
    static final Parameter<Order> SPLIT = Parameter.choice("split", Order.class)
            .describedAs("Holds out random links, or the newest; by default the newest if the projection has times.");
    static final Parameter<Integer> SAMPLE_SIZE = Parameter.integer("sampleSize", 10, 200_000)
            .withDefault(10_000)
            .describedAs("The most links to test on, and the most to learn from.");
    static final Parameter<Double> PENALTY = Protocol.PENALTY.withDefault(1.0);

    public static final List<Parameter<?>> KEYS = List.of(TEST_FRACTION, TRAIN_FRACTION, SPLIT, SAMPLE_SIZE, PENALTY);

    private static final int MIN_LINKS = 3;
    private static final int BYTES_PER_PAIR = 160;

    private final Config config;
    private final Job job;

    /** Non-links and links in turn. */
    private final EdgeList pairs = new EdgeList(0, false);

    private LinkPrediction(Config config, Job job) {
        this.config = config;
        this.job = job;
    }

    /** Beside the embedding, and what {@code reserveMore} hears of. */
    public static long bytes(Size size, Config config) {
        return size.undirectedCopyBytes()
                + Edges.bytes(size.nodes(), size.edges())
                + 24 * size.edges()
                + GraphBuilder.bytes(size.nodes(), size.edges(), size.directed(), size.weighted())
                + size.simpleCopyBytes()
                + NonLinks.bytes(size.nodes())
                + 4 * BYTES_PER_PAIR * Math.min(size.edges(), config.get(SAMPLE_SIZE));
    }

    public static Result evaluate(Recipe recipe, Input input, Config config, LongConsumer reserveMore, Job job) {
        return new LinkPrediction(config, job).evaluate(recipe, input, new Room(reserveMore));
    }

    private Result evaluate(Recipe recipe, Input input, Room room) {
        Order order = config.find(SPLIT).orElse(input.hasTimes() ? Order.TIME : Order.RANDOM);
        if (order == Order.TIME && !input.hasTimes()) {
            throw new KithException("split: 'time' needs relationshipTimeProperty in the projection.");
        }
        job.phase("holding out links");
        Edges edges = Edges.of(input.graph(), job);
        HeldOutLinks held = holdOut(input, edges, order);
        Graph seen = held.visible().graph().simple(job);
        IntPredicate isSeen = node -> seen.degree(node) > 0;
        NonLinks nonLinks = new NonLinks(edges, input.labels(), isSeen, job);
        int testCount = addPairs(held.test(), "test", edges, isSeen, nonLinks);
        addPairs(held.training(), "training", edges, isSeen, nonLinks);
        int[] all = IntStream.range(0, pairs.size()).toArray();
        Split split = new Split(Arrays.copyOfRange(all, 2 * testCount, all.length), Arrays.copyOf(all, 2 * testCount));

        float[][] vectors = recipe.run(held.visible(), job).rows();
        long gaps = IntStream.of(all)
                .filter(pair -> vectors[pairs.source(pair)] == null || vectors[pairs.target(pair)] == null)
                .count();
        if (gaps > 0) {
            job.warn(recipe.name() + " gives no vector to an end of " + Words.count(gaps, "pair")
                    + ", which then counts as zeros.");
        }
        Table table = table(vectors, all);
        job.phase("scoring " + recipe.name());
        Targets isLink = new Targets(Loss.LOGISTIC, 1, 0.125, (output, pair) -> isLink(pair) ? 1 : 0);
        float[] scores =
                new LinearModels(config.get(PENALTY), room, job).predict(table, 1, isLink, List.of(split))[0][0];
        List<Figures> figures = new ArrayList<>(List.of(judge(recipe.name(), false, scores)));
        for (Baseline baseline : Baseline.values()) {
            figures.add(judge(baseline.title, true, scores(baseline, seen, scores.length)));
        }
        return new Result(figures, order, testCount);
    }

    private HeldOutLinks holdOut(Input input, Edges edges, Order order) {
        int training = (int) (config.get(TRAIN_FRACTION) * edges.count());
        int test = (int) (config.get(TEST_FRACTION) * edges.count());
        if (Math.min(training, test) < MIN_LINKS) {
            throw new KithException(
                    "The graph has %,d links, which leaves %d to learn from and %d to test on, and each takes at least"
                            + " %d. Raise trainFraction and testFraction, or project more.",
                    edges.count(), training, test, MIN_LINKS);
        }
        int most = config.get(SAMPLE_SIZE);
        return order == Order.TIME
                ? HeldOutLinks.byTime(input, edges, training, test, job)
                : HeldOutLinks.atRandom(input, edges, Math.min(most, training), Math.min(most, test), job);
    }

    /** Gives the number of links added. */
    private int addPairs(int[] links, String part, Edges edges, IntPredicate isSeen, NonLinks nonLinks) {
        int added = 0;
        int unseen = 0;
        int unmatched = 0;
        for (int i = 0; i < links.length && i - unseen < config.get(SAMPLE_SIZE); i++) {
            job.checkEvery(i);
            int one = edges.low()[links[i]];
            int other = edges.high()[links[i]];
            if (!isSeen.test(one) || !isSeen.test(other)) {
                unseen++;
            } else if (nonLinks.addLike(links[i], pairs)) {
                pairs.add(one, other, 1);
                added++;
            } else {
                unmatched++;
            }
        }
        String lost = String.format(
                Locale.ROOT,
                "%,d of %,d %s links are left out, %s.",
                unseen + unmatched,
                unseen + unmatched + added,
                part,
                unseen >= unmatched
                        ? "most often because an end has no other link that the embedding sees"
                        : "most often because nearly all pairs of such nodes are linked");
        if (added == 0) {
            throw new KithException("%s Change trainFraction and testFraction, or project other relationships.", lost);
        }
        if (unseen + unmatched > 0 && part.equals("test")) {
            job.warn(lost);
        }
        return added;
    }

    private static boolean isLink(int pair) {
        return pair % 2 == 1;
    }

    private Table table(float[] @Nullable [] vectors, int[] all) {
        List<int[]> ends = new Items.Links(pairs).nodesOf(all);
        Table one = Table.of(vectors, ends.get(0));
        Table other = Table.of(vectors, ends.get(1));
        Table cosine = new Table(all.length, 1, (pair, scratch) -> {
            float[] a = one.row(pair).clone();
            float[] b = other.row(pair).clone();
            Vectors.normalize(a);
            Vectors.normalize(b);
            scratch[0] = Vectors.dot(a, b);
            return scratch;
        });
        return Table.sideBySide(List.of(
                cosine,
                one.combined(other, (a, b) -> a * b),
                one.combined(other, (a, b) -> Math.abs(a - b)),
                one.combined(other, Double::sum)));
    }

    private float[] scores(Baseline baseline, Graph seen, int count) {
        job.phase("scoring " + baseline.title);
        float[] scores = new float[count];
        job.forEach(count, 4096, (worker, from, to) -> {
            for (int pair = from; pair < to; pair++) {
                scores[pair] = (float) baseline.of(seen, pairs.source(pair), pairs.target(pair));
            }
        });
        return scores;
    }

    private static Figures judge(String method, boolean isBaseline, float[] scores) {
        Ranking ranking = new Ranking(scores, LinkPrediction::isLink);
        return new Figures(method, isBaseline, ranking.rocAuc(), ranking.averagePrecision());
    }

    private static double overShared(Graph graph, int one, int other, IntToDoubleFunction worth) {
        if (graph.degree(one) > graph.degree(other)) {
            return overShared(graph, other, one, worth);
        }
        double sum = 0;
        for (int arc = graph.offsets()[one]; arc < graph.offsets()[one + 1]; arc++) {
            int neighbour = graph.targets()[arc];
            sum += graph.findArc(other, neighbour) >= 0 ? worth.applyAsDouble(neighbour) : 0;
        }
        return sum;
    }
}
