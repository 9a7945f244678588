package dev.kith.analysis.plot;

import dev.kith.graph.EdgeList;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The page of a plot: a title, the points, a legend to their right, and notes beneath.
 *
 * @param places in random order, so that no class is painted over the others
 * @param links between points
 */
record Picture(
        float[][] places,
        EdgeList links,
        Optional<Key> key,
        Optional<Values> captions,
        Optional<String> title,
        List<String> notes) {
    private static final double MARGIN = 20;
    private static final double TITLE_SIZE = 18;
    private static final double TITLE_HEIGHT = 36;
    private static final double NOTE_SIZE = 12;
    private static final double NOTE_HEIGHT = 17;

    /** Fewer points at one place read as what they are without a ring. */
    private static final int RINGED = 5;

    /** The colours, and the property that they stand for. */
    record Key(String property, Colouring colouring) {}

    String svg(Job job) {
        Mark[] marks = new Mark[places.length];
        Arrays.setAll(marks, point -> key.map(k -> k.colouring.mark(point)).orElse(Mark.CLASSES.get(0)));
        Optional<Legend> legend = key.map(k -> legend(k, marks));
        Scatter scatter = new Scatter(places, legend.map(Legend::height).orElse(0.0));
        List<Scatter.Disc> ringed =
                scatter.discs.stream().filter(disc -> disc.count() >= RINGED).toList();
        List<String> lines = new ArrayList<>(notes);
        if (!ringed.isEmpty()) {
            lines.add("A ring holds nodes that lie at one point.");
        }

        double top = MARGIN + (title.isPresent() ? TITLE_HEIGHT : 0);
        double width = Math.ceil(Scatter.WIDTH
                + 2 * MARGIN
                + legend.map(shown -> shown.width() + MARGIN).orElse(0.0));
        Svg svg = blankPage(width, top + scatter.height + lines.size() * NOTE_HEIGHT + MARGIN);
        title.ifPresent(text -> svg.textAt(MARGIN, MARGIN + TITLE_SIZE)
                .set("font-size", TITLE_SIZE)
                .set("font-weight", "bold")
                .closeWith(Text.cut(text, (width - 2 * MARGIN) / TITLE_SIZE / Text.BOLD)));
        svg.groupAt(MARGIN, top);
        drawLinks(svg, scatter, job);
        drawPoints(svg, scatter, marks, job);
        drawRings(svg, ringed);
        legend.ifPresent(shown -> shown.draw(svg, Scatter.WIDTH + MARGIN));
        drawNotes(svg, lines, scatter.height);
        return svg.finish();
    }

    private static Svg blankPage(double width, double height) {
        return new Svg()
                .set("width", width)
                .set("height", height)
                .set("viewBox", "0 0 " + Svg.number(width) + " " + Svg.number(height))
                .set("font-family", "Helvetica, Arial, sans-serif")
                .set("font-size", Legend.FONT_SIZE)
                .set("fill", Text.INK)
                .box(0, 0, width, height)
                .set("fill", "#ffffff")
                .close();
    }

    /** The more there are, the fainter. */
    private void drawLinks(Svg svg, Scatter scatter, Job job) {
        if (links.size() == 0) {
            return;
        }
        svg.open("g")
                .set("stroke", Text.QUIET_INK)
                .set("stroke-width", Math.max(0.4, scatter.radius / 7))
                .set("stroke-opacity", Math.min(0.35, 8 / Math.sqrt(links.size())));
        for (int link = 0; link < links.size(); link++) {
            job.checkEvery(link);
            svg.open("line")
                    .set("x1", scatter.x[links.source(link)])
                    .set("y1", scatter.y[links.source(link)])
                    .set("x2", scatter.x[links.target(link)])
                    .set("y2", scatter.y[links.target(link)])
                    .close();
        }
        svg.close();
    }

    private static void drawRings(Svg svg, List<Scatter.Disc> discs) {
        svg.open("g").set("fill", "none").set("stroke", Text.QUIET_INK).set("stroke-width", 0.6);
        for (Scatter.Disc disc : discs) {
            svg.open("circle")
                    .set("cx", disc.x())
                    .set("cy", disc.y())
                    .set("r", disc.radius())
                    .close();
        }
        svg.close();
    }

    private void drawPoints(Svg svg, Scatter scatter, Mark[] marks, Job job) {
        Mark.openGroup(svg, scatter.radius).set("class", "nodes");
        IntStream.range(0, marks.length)
                .boxed()
                .sorted(Comparator.comparing(point -> !marks[point].faint()))
                .forEach(point -> {
                    job.check();
                    marks[point].open(svg, scatter.x[point], scatter.y[point], scatter.radius);
                    captions.map(values -> values.at().apply(point))
                            .ifPresent(caption ->
                                    svg.open("title").closeWith(Text.cut(Values.text(caption), Text.MAX_LENGTH)));
                    svg.close();
                });
        svg.close();
    }

    private static Legend legend(Key key, Mark[] marks) {
        Legend legend = new Legend(key.property);
        key.colouring.explain(legend);
        int missing = (int) Arrays.stream(marks).filter(Mark.MISSING::equals).count();
        if (missing > 0) {
            legend.entry(Mark.MISSING, "no value", missing);
        }
        return legend;
    }

    private static void drawNotes(Svg svg, List<String> lines, double top) {
        for (int line = 0; line < lines.size(); line++) {
            svg.textAt(0, top + (line + 1) * NOTE_HEIGHT)
                    .set("font-size", NOTE_SIZE)
                    .set("fill", Text.QUIET_INK)
                    .closeWith(lines.get(line));
        }
    }
}
