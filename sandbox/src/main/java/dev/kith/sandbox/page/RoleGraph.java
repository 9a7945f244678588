package dev.kith.sandbox.page;

import dev.kith.sandbox.demo.Wording;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Lays out a row of kith.roles.graph on an ellipse. Areas follow the sizes of roles, and widths their links. */
record RoleGraph(List<Disc> discs, List<Line> lines) {
    private static final double HALF_WIDTH = 210;
    private static final double HALF_HEIGHT = 150;
    private static final int NUMBERED_LINES = 12;
    private static final double ENOUGH_ROOM = 30;

    /** A role. Its words start at {@code words}, away from the centre. */
    record Disc(
            long id, String name, String size, String within, Point centre, long radius, Point words, String anchor) {}

    /** Its count is written at {@code number}. */
    record Line(Point from, Point to, double width, String count, boolean numbered, Point number) {}

    record Point(double x, double y) {
        static Point at(double angle, double beyond) {
            return new Point(
                    Math.rint((HALF_WIDTH + beyond) * Math.cos(angle)),
                    Math.rint((HALF_HEIGHT + beyond) * Math.sin(angle)));
        }
    }

    private record Link(long source, long target, long count) {}

    private record Segment(Point from, Point to) {
        /** Where a number is farthest from the other lines, and so cannot be taken for theirs. */
        Point clearestPoint(List<Segment> all) {
            return DoubleStream.of(0.5, 0.4, 0.6, 0.3, 0.7, 0.25, 0.75)
                    .mapToObj(share -> new Point(
                            Math.rint(from.x + share * (to.x - from.x)), Math.rint(from.y + share * (to.y - from.y))))
                    .max(Comparator.comparingDouble(point -> all.stream()
                            .filter(other -> !other.equals(this))
                            .mapToDouble(other -> other.distanceTo(point))
                            .reduce(ENOUGH_ROOM, Math::min)))
                    .orElseThrow();
        }

        double distanceTo(Point point) {
            return Line2D.ptSegDist(from.x, from.y, to.x, to.y, point.x, point.y);
        }
    }

    static RoleGraph of(Record row, Map<Long, String> names) {
        List<Link> links = row.get("links")
                .asList(link -> new Link(
                        link.get("source").asLong(),
                        link.get("target").asLong(),
                        link.get("count").asLong()));
        Map<Long, Disc> discs = discs(row.get("groups"), names, links);
        return new RoleGraph(List.copyOf(discs.values()), lines(links, discs));
    }

    /** The roles come largest first. */
    private static Map<Long, Disc> discs(Value roles, Map<Long, String> names, List<Link> links) {
        Map<Long, Disc> discs = new LinkedHashMap<>();
        for (Value role : roles.values()) {
            long id = role.get("role").asLong();
            long size = role.get("size").asLong();
            long within = links.stream()
                    .filter(link -> link.source == id && link.target == id)
                    .mapToLong(Link::count)
                    .sum();
            double angle = Math.PI + 2 * Math.PI * discs.size() / roles.size();
            double radius =
                    Math.max(11, 36 * Math.sqrt(size / roles.get(0).get("size").asDouble()));
            double side = Math.cos(angle);
            String anchor = side < -0.1 ? "end" : side > 0.1 ? "start" : "middle";
            discs.put(
                    id,
                    new Disc(
                            id,
                            Objects.requireNonNull(names.get(id)),
                            Wording.count(size, "node", "nodes"),
                            Wording.count(within, "link", "links"),
                            Point.at(angle, 0),
                            Math.round(radius),
                            Point.at(angle, radius + 10 + 14 * Math.abs(Math.sin(angle))),
                            anchor));
        }
        return discs;
    }

    private static List<Line> lines(List<Link> links, Map<Long, Disc> discs) {
        List<Link> between = links.stream()
                .filter(link -> link.source != link.target)
                .sorted(Comparator.comparingLong(Link::count).reversed())
                .toList();
        List<Segment> segments = between.stream()
                .map(link -> new Segment(
                        Objects.requireNonNull(discs.get(link.source)).centre,
                        Objects.requireNonNull(discs.get(link.target)).centre))
                .toList();
        List<Line> lines = new ArrayList<>();
        for (int rank = 0; rank < between.size(); rank++) {
            Segment segment = segments.get(rank);
            long count = between.get(rank).count;
            lines.add(new Line(
                    segment.from,
                    segment.to,
                    1 + 13.0 * count / between.get(0).count,
                    Wording.count(count),
                    rank < NUMBERED_LINES,
                    segment.clearestPoint(segments)));
        }
        return lines;
    }
}
