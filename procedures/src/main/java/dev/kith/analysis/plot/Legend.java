package dev.kith.analysis.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects a legend from the top down, so that its size is known before it is drawn. */
final class Legend {
    static final double FONT_SIZE = 13;

    private static final double LINE = 20;
    private static final double MARK_RADIUS = 5;
    private static final double INDENT = 22;
    private static final double GAP = 16;
    private static final double MAX_LABEL_EMS = 14;
    private static final double BAR_WIDTH = 14;
    private static final double BAR_HEIGHT = 220;

    /** A label at a share of the way up a bar. */
    record Tick(double share, String label) {}

    private final List<Consumer<Svg>> parts = new ArrayList<>();
    private double width;
    private double height;

    Legend(String heading) {
        String shown = Text.cut(heading, MAX_LABEL_EMS);
        double middle = nextLine(Text.BOLD * pixels(shown));
        parts.add(svg -> text(svg, 0, middle).set("font-weight", "bold").closeWith(shown));
    }

    double width() {
        return width;
    }

    double height() {
        return height;
    }

    void remark(String remark) {
        double middle = nextLine(pixels(remark));
        parts.add(svg -> text(svg, 0, middle).set("fill", Text.QUIET_INK).closeWith(remark));
    }

    void entry(Mark mark, String label, int count) {
        String shown = Text.cut(label, MAX_LABEL_EMS);
        String size = "n = " + Text.count(count);
        double middle = nextLine(INDENT + pixels(shown) + GAP + pixels(size));
        parts.add(svg -> {
            Mark.openGroup(svg, MARK_RADIUS);
            mark.open(svg, BAR_WIDTH / 2, middle, MARK_RADIUS).close().close();
            text(svg, width, middle)
                    .set("text-anchor", "end")
                    .set("fill", Text.QUIET_INK)
                    .closeWith(size);
            text(svg, INDENT, middle).closeWith(shown);
        });
    }

    /** Bands of colour from the bottom up. A gradient would need an id, which clashes when pictures share a page. */
    void bar(List<String> colours, List<Tick> ticks) {
        double top = height + LINE / 2;
        height += BAR_HEIGHT + LINE;
        ticks.forEach(tick -> width = Math.max(width, INDENT + pixels(tick.label)));
        parts.add(svg -> {
            for (int band = 0; band < colours.size(); band++) {
                // Each reaches the top and is painted over, which leaves no seams.
                svg.box(0, top, BAR_WIDTH, BAR_HEIGHT * (colours.size() - band) / colours.size())
                        .set("fill", colours.get(band))
                        .close();
            }
            for (Tick tick : ticks) {
                double y = top + BAR_HEIGHT * (1 - tick.share);
                svg.box(BAR_WIDTH, y - 0.5, 4, 1).close();
                text(svg, INDENT, y).closeWith(tick.label);
            }
        });
    }

    void draw(Svg svg, double left) {
        svg.groupAt(left, 0).set("class", "legend");
        parts.forEach(part -> part.accept(svg));
        svg.close();
    }

    /** Makes room for a line, and gives the height of its middle. */
    private double nextLine(double lineWidth) {
        width = Math.max(width, lineWidth);
        height += LINE;
        return height - LINE / 2;
    }

    private static double pixels(String text) {
        return FONT_SIZE * Text.ems(text);
    }

    private static Svg text(Svg svg, double x, double middle) {
        return svg.textAt(x, middle + 0.35 * FONT_SIZE);
    }
}
