package dev.kith.benchmarks.survey;

import static dev.kith.benchmarks.setup.GeneratedGraph.planted;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.GeneratedGraph;
import dev.kith.benchmarks.setup.Shape;
import dev.kith.benchmarks.survey.Findings.Delivery;
import dev.kith.benchmarks.survey.Findings.Growth;
import dev.kith.benchmarks.survey.Findings.Scaling;
import dev.kith.benchmarks.survey.HeapWatch.Usage;
import dev.kith.benchmarks.survey.Subject.Mode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;

/**
 * Measures one subject. Methods differ ten thousandfold in speed, so each is scaled on the smallest planted graph that
 * keeps it busy for long enough, and delivered from shapes a tenth of that size.
 */
public final class Survey {
    /** Every subject is timed at this size, so that they can be compared. */
    static final int COMMON_SIZE = 50_000;

    private static final int HEAP_SAMPLES = 7;

    /** Runs are repeated, up to the number asked for, until they have taken this long. */
    private static final double ENOUGH_SECONDS = 3;

    /**
     * Where and how thoroughly to measure.
     *
     * @param servers one or two; all but the comparison is measured on the first
     * @param leastSeconds how long is long enough
     */
    public record Setting(List<Database> servers, double leastSeconds, int runs) {}

    private final Subject subject;
    private final Setting setting;
    private final Database main;
    private final Map<Integer, Double> secondsBySize = new HashMap<>();

    private Survey(Subject subject, Setting setting) {
        this.subject = subject;
        this.setting = setting;
        main = setting.servers.get(0);
    }

    static Findings of(Subject subject, Setting setting) throws IOException {
        return new Survey(subject, setting).measure();
    }

    private Findings measure() throws IOException {
        int size = workingSize();
        Delivery delivery = delivery(Math.min(GeneratedGraph.LARGEST_SHAPE, size / 10));
        double other = setting.servers.size() > 1 ? median(size, 2, setting.servers.get(1)) : Double.NaN;
        Scaling scaling = new Scaling(size, seconds(size), median(size, 1, main), other);
        Growth growth = growth(Math.max(size, COMMON_SIZE), scaling);
        return new Findings(seconds(COMMON_SIZE), scaling, growth, delivery);
    }

    /** The climb also warms the server up. A first run may be slow for that reason, so a near miss is run again. */
    private int workingSize() {
        List<Integer> sizes = GeneratedGraph.SIZES;
        for (int size : sizes.subList(2, sizes.size() - 1)) {
            String call = stats(size, 2, main);
            double first = main.time(call);
            if (first > 3 * setting.leastSeconds
                    || (first > setting.leastSeconds && main.time(call) > setting.leastSeconds)) {
                return size;
            }
        }
        return sizes.get(sizes.size() - 1);
    }

    private Growth growth(int size, Scaling scaling) throws IOException {
        HeapWatch watch = new HeapWatch(main);
        double expected = scaling.seconds() * size / scaling.size();
        Usage usage = watch.watch(stats(size, 2, main), expected, HEAP_SAMPLES);
        // A call that is slow even on a smaller graph runs only once.
        double seconds = secondsBySize.computeIfAbsent(size, _ -> usage.seconds());
        long peak = usage.peakBytes();
        // The samples may have missed a brief peak, most often the result at the end.
        if (2 * peak < usage.reservedBytes()) {
            peak = Math.max(peak, watch.heldAtFirstRow(subject.call(planted(size), Mode.STREAM, 2, main)));
        }
        double tenth = seconds(size / 10);
        long tenthReserved = watch.watch(stats(size / 10, 2, main), tenth, 0).reservedBytes();
        double memory = tenthReserved == 0 ? Double.NaN : (double) usage.reservedBytes() / tenthReserved;
        return new Growth(size, seconds, seconds / tenth, memory, peak, usage.reservedBytes());
    }

    private Delivery delivery(int size) {
        Map<Shape, Double> byShape = new EnumMap<>(Shape.class);
        List<Double> stream = new ArrayList<>();
        List<Double> write = new ArrayList<>();
        for (Database server : setting.servers) {
            stream.add(meanOverShapes(size, Mode.STREAM, server, byShape));
            if (subject.writes()) {
                write.add(meanOverShapes(size, Mode.WRITE, server, byShape));
            }
        }
        double planted = Objects.requireNonNull(byShape.remove(Shape.PLANTED));
        Map.Entry<Shape, Double> slowest =
                byShape.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow();
        return new Delivery(size, stream, write, slowest.getKey(), slowest.getValue() / planted);
    }

    private double meanOverShapes(int size, Mode mode, Database server, Map<Shape, Double> totals) {
        // Warms up this mode, whose class loading and compilation would otherwise count against the first shape.
        server.first(subject.call(planted(size), mode, 2, server));
        double sum = 0;
        for (Shape shape : Shape.values()) {
            double seconds = server.time(subject.call(GeneratedGraph.of(shape, size), mode, 2, server));
            totals.merge(shape, seconds, Double::sum);
            sum += seconds;
        }
        return sum / Shape.values().length;
    }

    private double seconds(int size) {
        return secondsBySize.computeIfAbsent(size, _ -> median(size, 2, main));
    }

    private double median(int size, int threads, Database server) {
        String call = stats(size, threads, server);
        DoubleStream.Builder times = DoubleStream.builder();
        double total = 0;
        for (int run = 0; run < setting.runs && total < ENOUGH_SECONDS * setting.leastSeconds; run++) {
            double seconds = server.time(call);
            times.add(seconds);
            total += seconds;
        }
        return Database.median(times.build());
    }

    private String stats(int size, int threads, Database server) {
        return subject.call(planted(size), Mode.STATS, threads, server);
    }
}
