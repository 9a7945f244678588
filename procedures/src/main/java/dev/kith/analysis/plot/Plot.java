package dev.kith.analysis.plot;

import dev.kith.embed.layout.Umap;
import dev.kith.graph.EdgeList;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A scatter plot of node vectors. It chooses the nodes first and lays out only those, so that its cost follows
 * {@code limit} rather than the graph.
 */
public final class Plot {
    /** How values become colours. */
    public enum Scale {
        AUTO,
        CATEGORIES,
        LINEAR,
        LOG
    }

    private static final int MAX_LINKS = 30_000;

    public static final Parameter<String> COLOR_PROPERTY = Parameter.text("colorProperty")
            .describedAs("The node property to colour by, of any type. Nodes without it are grey.");
    public static final Parameter<Scale> COLOR_SCALE = Parameter.choice("colorScale", Scale.class)
            .withDefault(Scale.AUTO)
            .describedAs("'auto' takes integers as categories, and gives other numbers a ramp, which is logarithmic"
                    + " if they are positive and skewed.");
    public static final Parameter<String> CAPTION_PROPERTY =
            Parameter.text("captionProperty").describedAs("The node property to show as a tooltip.");
    public static final Parameter<String> TITLE = Parameter.text("title").describedAs("A line above the picture.");
    public static final Parameter<Boolean> DRAW_RELATIONSHIPS = Parameter.flag("drawRelationships")
            .describedAs(
                    "Draws faint lines between related nodes, if there are at most " + Text.count(MAX_LINKS) + ".");
    public static final Parameter<Integer> LIMIT = Parameter.integer("limit", 1, 100_000)
            .withDefault(10_000)
            .describedAs("The most nodes to draw. Of more, it draws a random sample.");
    public static final List<Parameter<?>> KEYS =
            List.of(COLOR_PROPERTY, COLOR_SCALE, CAPTION_PROPERTY, TITLE, DRAW_RELATIONSHIPS, LIMIT);

    /** In a buffer that doubles, and in the string made of it. */
    private static final int BYTES_PER_CHARACTER = 3;

    /** What XML takes to write a character outside ASCII. */
    private static final int CHARACTERS_PER_REFERENCE = 8;

    private static final int CHARACTERS_PER_ELEMENT = 100;
    private static final int BYTES_PER_POINT = 400;

    /** {@code nodesSkipped} have no vector. */
    public record Result(int nodesDrawn, int nodesSkipped, String svg) {}

    private final Config config;
    private final Umap umap = new Umap(Config.DEFAULTS);

    public Plot(Config config) {
        if (config.isGiven(COLOR_SCALE) && !config.isGiven(COLOR_PROPERTY)) {
            throw new KithException("colorScale has no effect without colorProperty. Give both, or neither.");
        }
        this.config = config;
    }

    /** With the result, without the vectors and the properties. */
    public long bytes(long nodes, int width, int threads) {
        long points = Math.min(nodes, config.get(LIMIT));
        long characters = CHARACTERS_PER_ELEMENT * (points + (config.get(DRAW_RELATIONSHIPS) ? MAX_LINKS : 0))
                + (config.isGiven(CAPTION_PROPERTY) ? CHARACTERS_PER_REFERENCE * Text.MAX_LENGTH * points : 0);
        return 16 * nodes
                + BYTES_PER_POINT * points
                + Math.max(width > 2 ? umap.bytes(points, width, threads) : 0, BYTES_PER_CHARACTER * characters);
    }

    /** Draws those of {@code targets} that have a vector. Vectors and values are numbered as the graph's nodes. */
    public Result draw(
            Graph graph,
            float[][] vectors,
            int[] targets,
            Optional<Values> colours,
            Optional<Values> captions,
            Job job) {
        int[] placeable =
                Arrays.stream(targets).filter(node -> vectors[node] != null).toArray();
        if (placeable.length == 0) {
            throw new KithException("None of the nodes to draw has a vector. Check targetLabels and targetNodes, and"
                    + " that these nodes have relationships or the embeddingProperty.");
        }
        int[] drawn = Arrays.stream(Seeds.permutation(job.seed(), placeable.length))
                .limit(config.get(LIMIT))
                .map(i -> placeable[i])
                .toArray();
        int skipped = targets.length - placeable.length;
        List<String> notes = new ArrayList<>();
        if (drawn.length < placeable.length) {
            notes.add("A random sample of " + Text.count(drawn.length) + " of " + Text.count(placeable.length)
                    + " nodes is drawn.");
        }
        if (skipped > 0) {
            notes.add(Text.count(skipped)
                    + (skipped == 1 ? " node has no vector and is" : " nodes have no vector and are") + " not drawn.");
        }
        EdgeList links = config.get(DRAW_RELATIONSHIPS) ? links(graph, drawn, notes, job) : new EdgeList(0, false);
        notes.forEach(job::warn);

        Optional<Picture.Key> key =
                colours.map(values -> new Picture.Key(values.property(), colouring(values.of(drawn), job)));
        float[][] rows = Arrays.stream(drawn).mapToObj(node -> vectors[node]).toArray(float[][]::new);
        float[][] places = Dense.width(rows) > 2 ? umap.places(rows, job) : Dense.pad(rows, 2);
        job.phase("drawing");
        Picture picture =
                new Picture(places, links, key, captions.map(values -> values.of(drawn)), config.find(TITLE), notes);
        return new Result(drawn.length, skipped, picture.svg(job));
    }

    private Colouring colouring(Values values, Job job) {
        Scale scale = config.get(COLOR_SCALE);
        boolean areNumbers = values.present().allMatch(Number.class::isInstance);
        if (values.present().findAny().isEmpty()) {
            job.warn("No drawn node has the property " + Words.show(values.property()) + ", so all are grey.");
        }
        if (scale == Scale.AUTO ? areNumbers && values.present().anyMatch(Values::isReal) : scale != Scale.CATEGORIES) {
            return new Ramp(values, scale);
        }
        Classes classes = new Classes(values, job);
        if (classes.others() > 0) {
            job.warn(Words.show(values.property()) + " has " + Text.count(classes.count()) + " values, and only the "
                    + Mark.CLASSES.size() + " commonest get a mark of their own."
                    + (areNumbers && scale == Scale.AUTO
                            ? " If it is a quantity, give colorScale: 'linear' or 'log'."
                            : ""));
        }
        return classes;
    }

    /** One for each related pair of different drawn nodes; none, and a note, if these are too many. */
    private static EdgeList links(Graph graph, int[] drawn, List<String> notes, Job job) {
        int[] pointOf = new int[graph.nodeCount()];
        Arrays.fill(pointOf, -1);
        for (int point = 0; point < drawn.length; point++) {
            pointOf[drawn[point]] = point;
        }
        EdgeList links = new EdgeList(Math.min(graph.edgeCount(), MAX_LINKS), false);
        for (int node : drawn) {
            job.check();
            for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                int other = graph.targets()[arc];
                if (pointOf[other] >= 0 && (node < other || graph.findArc(other, node) < 0)) {
                    if (links.size() == MAX_LINKS) {
                        notes.add("Relationships are not drawn, as there are over " + Text.count(MAX_LINKS) + ".");
                        return new EdgeList(0, false);
                    }
                    links.add(pointOf[node], pointOf[other], 1);
                }
            }
        }
        return links;
    }
}
