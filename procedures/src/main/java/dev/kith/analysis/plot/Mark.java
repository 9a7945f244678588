package dev.kith.analysis.plot;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * How a node is drawn.
 *
 * @param faint whether it says little, and so lies beneath the others
 */
record Mark(Shape shape, String colour, boolean faint) {
    /** Each with about the area of the circle. */
    enum Shape {
        CIRCLE(0, 1),
        TRIANGLE(3, 1.45),
        DIAMOND(4, 1.25);

        private final int corners;
        private final double reach;

        Shape(int corners, double reach) {
            this.corners = corners;
            this.reach = reach;
        }
    }

    /** Okabe and Ito's, which stay apart under the common kinds of colour blindness. The palest comes last. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#222222", "#f0e442");

    /** More colours could not be told apart, so further classes take another shape. */
    static final List<Mark> CLASSES = Stream.of(Shape.values())
            .flatMap(shape -> COLOURS.stream().map(colour -> new Mark(shape, colour, false)))
            .toList();

    static final Mark OTHER = new Mark(Shape.CIRCLE, "#ffffff", true);
    static final Mark MISSING = new Mark(Shape.CIRCLE, "#bbbbbb", true);

    /** A group whose marks get a thin dark edge, which keeps pale ones visible and overlapping ones apart. */
    static Svg openGroup(Svg svg, double radius) {
        return svg.open("g").set("stroke", "#000000").set("stroke-opacity", 0.4).set("stroke-width", radius / 7);
    }

    /** Leaves its element open, for a tooltip. */
    Svg open(Svg svg, double x, double y, double radius) {
        if (shape == Shape.CIRCLE) {
            return svg.open("circle").set("cx", x).set("cy", y).set("r", radius).set("fill", colour);
        }
        StringJoiner points = new StringJoiner(" ");
        for (int corner = 0; corner < shape.corners; corner++) {
            double angle = 2 * Math.PI * corner / shape.corners;
            points.add(Svg.number(x + shape.reach * radius * Math.sin(angle)) + ","
                    + Svg.number(y - shape.reach * radius * Math.cos(angle)));
        }
        return svg.open("polygon").set("points", points.toString()).set("fill", colour);
    }
}
