package dev.kith.analysis.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class PlotTest {
    private final List<String> warnings = new ArrayList<>();
    private Config config = Config.DEFAULTS;
    private IntFunction<Object> captions = node -> node;

    @Test
    void planeVectorsKeepTheirShapeWithYUpwards() {
        Drawn drawn = draw(new float[][] {{1e30f, 0}, {4e30f, 0}, {1e30f, 1e30f}}, node -> 1);
        double across = at(drawn.mark(1), "cx") - at(drawn.mark(0), "cx");
        double up = at(drawn.mark(0), "cy") - at(drawn.mark(2), "cy");

        assertThat(across).isGreaterThan(500).isCloseTo(3 * up, within(0.05));
        assertThat(at(drawn.mark(1), "cy")).isEqualTo(at(drawn.mark(0), "cy"));
    }

    @Test
    void nodesAtOnePointFillADiscWithinTheFrame() {
        float[][] vectors = new float[401][];
        Arrays.setAll(vectors, node -> new float[] {node < 320 ? 0 : node < 400 ? 1 : 0.5f});
        Drawn drawn = draw(vectors, node -> node % 2);
        double[] rings = drawn.all("//g[@fill='none']/circle").stream()
                .mapToDouble(ring -> at(ring, "r"))
                .sorted()
                .toArray();
        List<Element> marks = drawn.marks();

        assertThat(rings).hasSize(2);
        assertThat(rings[1] / rings[0]).as("four times the nodes").isCloseTo(2, within(0.2));
        assertThat(marks).hasSize(401).allMatch(mark -> at(mark, "cx") > 0 && at(mark, "cx") < 620);
        for (Element a : marks.subList(0, 40)) {
            assertThat(marks.stream().filter(b -> distance(a, b) < at(a, "r"))).containsExactly(a);
        }
    }

    @Test
    void theLegendGoesBySizeAndCountsEveryNode() {
        List<Object> values = Arrays.asList("a", 7L, 7.0, "7", null, true, true, " ");
        Drawn drawn = colouredBy(values.toArray());

        assertThat(drawn.legend())
                .containsExactly("p", "3", "7", "2", "true", "1", "(blank)", "1", "a", "1", "no value");
        assertThat(fill(drawn, 1)).isEqualTo(fill(drawn, 3)).isNotEqualTo(fill(drawn, 0));
        assertThat(fill(drawn, 4)).isEqualTo(Mark.MISSING.colour());
        assertThat(warnings).isEmpty();
    }

    @Test
    void classesBeyondTheMarksBecomeOther() {
        Drawn drawn = colouredBy(IntStream.range(0, 66).mapToObj(i -> i % 42).toArray());

        assertThat(drawn.legend()).startsWith("p", "2", "0", "2", "1", "2", "2").endsWith("23", "18", "other (18)");
        assertThat(drawn.marks().stream()
                        .map(mark -> mark.getAttribute("fill")
                                + mark.getAttribute("points").split(",", -1).length)
                        .distinct())
                .hasSize(25);
        assertThat(warnings).singleElement().asString().contains("42 values", "colorScale");
    }

    @Test
    void aListCountsAsItsCommonestClassOrItsLargestShare() {
        assertThat(colouredBy(List.of("x", "y"), List.of("y"), List.of("z", "z", "z"), List.of())
                        .legend())
                .containsExactly("p", "commonest of each list", "2", "y", "1", "z", "1", "no value");
        assertThat(colouredBy(List.of(0.2f, 0.8f), List.of(0f, 1f), List.of(0.6f, 0.4f))
                        .legend())
                .containsExactly("p", "position of the largest", "2", "1", "1", "0");
    }

    @Test
    void realNumbersGetLighterAsTheyGrow() {
        Drawn drawn = colouredBy(-1L, -0.5, 0.1, 0.6, 1.0, Double.NaN, Double.POSITIVE_INFINITY);

        assertThat(drawn.legend()).containsExactly("p", "-1", "-0.5", "0", "0.5", "1", "2", "no value");
        assertThat(IntStream.range(0, 5)
                        .mapToObj(node -> fill(drawn, node).substring(3, 5))
                        .toList())
                .as("green")
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "auto, 0.001 0.002 0.003 10, log scale|0.001|0.01|0.1|1|10",
        "auto, 0.5 0.5, 0.5",
        "log, 1 30, log scale|1|2|5|10|20",
        "log, 10 12, log scale|10|10.5|11|11.5|12",
        "linear, 1990 2024, 1990|1995|2000|2005|2010|2015|2020",
        "linear, -1.7e308 1.7e308, -1.5e308|-1e308|-5e307|0|5e307|1e308|1.5e308",
        "categories, 0.5 0.5, 2|0.5"
    })
    void aScaleIsLabelledInRoundNumbers(String scale, String values, String labels) {
        config = config.with(Plot.COLOR_PROPERTY, "p").with(Plot.COLOR_SCALE, scale);
        Drawn drawn =
                colouredBy(Arrays.stream(values.split(" ")).map(Double::valueOf).toArray());

        assertThat(String.join("|", drawn.legend())).isEqualTo("p|" + labels);
    }

    @Test
    void aRampTakesNumbersAsTextAndRefusesWhatItCannotShow() {
        config = config.with(Plot.COLOR_PROPERTY, "p").with(Plot.COLOR_SCALE, "log");

        assertThat(colouredBy("1", "30").legend()).endsWith("20");
        assertThatThrownBy(() -> colouredBy(1, "many")).hasMessageContaining("'many'");
        assertThatThrownBy(() -> colouredBy(1, 0)).hasMessageContainingAll("holds 0", "'linear'");
    }

    @Test
    void anyTextStaysText() {
        String markup = "</text><b a=\"1\">&amp;]]>";
        String everyControl = IntStream.concat(IntStream.range(0, 32), IntStream.of(0x85, 0xD800, 'x', 0xFFFF))
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        config = config.with(Plot.TITLE, markup);
        captions = node -> List.of(markup, everyControl, "😀".repeat(999)).get(node);
        Drawn drawn = colouredBy("<i>\0", "😀".repeat(99), "e" + "\u0301".repeat(999));

        assertThat(drawn.all("//*"))
                .extracting(Element::getTagName)
                .isSubsetOf("svg", "rect", "g", "text", "circle", "title");
        assertThat(drawn.texts("//text")).contains(markup, "<i>␀").allMatch(text -> text.length() < 40);
        assertThat(drawn.legend()).anyMatch(text -> text.matches("(😀)+…"));
        assertThat(drawn.texts("//title")).contains(markup).anyMatch(text -> text.startsWith("␀␁"));
    }

    @Test
    void whatIsLeftOutIsSaidInThePictureAndInWarnings() {
        float[][] vectors = Matrices.random(1200, 5, 1);
        Arrays.fill(vectors, 0, 100, null);
        config = config.with(Plot.LIMIT, 50);
        Drawn drawn = draw(vectors, node -> node < 650);

        assertThat(drawn.marks()).hasSize(50);
        assertThat(drawn.legend()).contains("true", "false");
        assertThat(warnings)
                .containsExactly(
                        "A random sample of 50 of 1,100 nodes is drawn.", "100 nodes have no vector and are not drawn.")
                .isSubsetOf(drawn.texts("//text"));
    }

    @Test
    void eachRelatedPairGetsOneLineUnlessThereAreTooMany() {
        config = config.with(Plot.DRAW_RELATIONSHIPS, true);
        TestGraph graph = TestGraph.of(4, 0, 1, 1, 0, 2, 1, 2, 2, 3, 0).asDirected();
        Drawn drawn = draw(graph, new float[][] {{0, 0}, {1, 0}, {1, 1}, null}, node -> 1);

        assertThat(drawn.all("//line"))
                .hasSize(2)
                .allMatch(
                        line -> at(line, "x2") == at(drawn.mark(1), "cx") && at(line, "y2") == at(drawn.mark(1), "cy"));
        assertThat(draw(Graphs.clique(250), Matrices.random(250, 2, 1), node -> 1)
                        .all("//line"))
                .isEmpty();
        assertThat(warnings).last().asString().contains("Relationships are not drawn");
    }

    private Drawn colouredBy(Object... values) {
        return draw(Matrices.random(values.length, 2, 1), node -> values[node]);
    }

    private Drawn draw(float[][] vectors, IntFunction<Object> colours) {
        return draw(TestGraph.of(vectors.length), vectors, colours);
    }

    private Drawn draw(TestGraph graph, float[][] vectors, IntFunction<Object> colours) {
        return Jobs.run(job -> {
            Plot.Result result = new Plot(config)
                    .draw(
                            graph.build(job),
                            vectors,
                            IntStream.range(0, vectors.length).toArray(),
                            Optional.of(new Values("p", vectors.length, colours)),
                            Optional.of(new Values("name", vectors.length, captions)),
                            job);
            warnings.addAll(job.warnings());
            return Drawn.parse(result.svg());
        });
    }

    private static String fill(Drawn drawn, int node) {
        return drawn.mark(node).getAttribute("fill");
    }

    private static double at(Element element, String attribute) {
        return Double.parseDouble(element.getAttribute(attribute));
    }

    private static double distance(Element a, Element b) {
        return Math.hypot(at(a, "cx") - at(b, "cx"), at(a, "cy") - at(b, "cy"));
    }
}
