package dev.kith.analysis.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where points go in a frame: at one scale on both axes, with y upwards. Points that would hide each other completely
 * are fanned out like the seeds of a sunflower, into a disc whose area follows their number.
 */
final class Scatter {
    static final double WIDTH = 620;

    private static final double MIN_HEIGHT = 240;
    private static final double MAX_HEIGHT = 620;

    /** The share of the frame that the marks would cover side by side. */
    private static final double INK = 0.16;

    private static final double MIN_RADIUS = 0.7;
    private static final double MAX_RADIUS = 7;

    /** Points in one square of this many pixels coincide. */
    private static final double GRAIN = 0.25;

    private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

    /** In radii of a mark. It lets the marks of a disc overlap a little, which sets it off from a dense cluster. */
    private static final double SPACING = 0.85;

    /** Points at one place. */
    record Disc(double x, double y, double radius, int count) {}

    private record Cell(long column, long row) {}

    final double height;
    final double radius;
    final double[] x;
    final double[] y;
    final List<Disc> discs = new ArrayList<>();

    private final float[][] places;
    private final DoubleSummaryStatistics across;
    private final DoubleSummaryStatistics up;

    /** The frame takes the shape of the points, within limits. */
    Scatter(float[][] places, double leastHeight) {
        this.places = places;
        across = range(0);
        up = range(1);
        double fitting = WIDTH * span(up) / Math.max(Double.MIN_NORMAL, span(across));
        height = Math.ceil(Math.max(Math.max(leastHeight, MIN_HEIGHT), Math.min(MAX_HEIGHT, fitting)));
        radius = Math.max(MIN_RADIUS, Math.min(MAX_RADIUS, Math.sqrt(INK * WIDTH * height / Math.PI / places.length)));
        x = new double[places.length];
        y = new double[places.length];
        fit(0);
        List<List<Integer>> piles = piles();
        fit(reach(piles.stream().mapToInt(List::size).max().orElse(1)));
        piles.forEach(this::fanOut);
    }

    private void fit(double margin) {
        double unitsPerPixel = Math.max(
                Double.MIN_NORMAL,
                Math.max(span(across) / (WIDTH - 2 * margin), span(up) / Math.max(1, height - 2 * margin)));
        Arrays.setAll(x, point -> WIDTH / 2 + (places[point][0] - middle(across)) / unitsPerPixel);
        Arrays.setAll(y, point -> height / 2 - (places[point][1] - middle(up)) / unitsPerPixel);
    }

    private List<List<Integer>> piles() {
        Map<Cell, List<Integer>> cells = new LinkedHashMap<>();
        for (int point = 0; point < x.length; point++) {
            Cell cell = new Cell(Math.round(x[point] / GRAIN), Math.round(y[point] / GRAIN));
            cells.computeIfAbsent(cell, empty -> new ArrayList<>()).add(point);
        }
        return cells.values().stream().filter(pile -> pile.size() > 1).toList();
    }

    private void fanOut(List<Integer> pile) {
        Disc disc = new Disc(x[pile.get(0)], y[pile.get(0)], reach(pile.size()), pile.size());
        discs.add(disc);
        for (int i = 0; i < pile.size(); i++) {
            double distance = SPACING * radius * Math.sqrt(i + 0.5);
            x[pile.get(i)] = disc.x + distance * Math.cos(i * GOLDEN_ANGLE);
            y[pile.get(i)] = disc.y + distance * Math.sin(i * GOLDEN_ANGLE);
        }
    }

    /** The radius of a disc of so many marks. */
    private double reach(int count) {
        return SPACING * radius * Math.sqrt(count) + 1.3 * radius;
    }

    private DoubleSummaryStatistics range(int axis) {
        return Arrays.stream(places).mapToDouble(place -> place[axis]).summaryStatistics();
    }

    private static double span(DoubleSummaryStatistics range) {
        return range.getMax() - range.getMin();
    }

    private static double middle(DoubleSummaryStatistics range) {
        return (range.getMin() + range.getMax()) / 2;
    }
}
