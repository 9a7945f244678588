package dev.kith.neo4j;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.linalg.Kernels;
import dev.kith.method.Declaration;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Trait;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Host;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.ForeignNames;
import dev.kith.neo4j.config.JobKeys;
import dev.kith.registry.Families;
import dev.kith.registry.Family;
import dev.kith.runtime.KithException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** What Kith says of itself, all derived from the methods' declarations. */
public class HelpProcedures {
    /** One method of one job. {@code needs} names the keys that it requires. Each parameter is a map of name, accepts, default and description. */
    public record MethodRow(
            String job,
            String method,
            String kind,
            String mechanism,
            boolean isDefault,
            String description,
            String cost,
            String citation,
            boolean usesWeights,
            boolean usesDirection,
            boolean orderIndependent,
            boolean transfers,
            boolean soft,
            List<String> needs,
            List<Map<String, @Nullable Object>> parameters,
            List<String> warnings) {}

    /** The release, and the limits in force. */
    public record VersionRow(
            String version,
            boolean simd,
            long maxThreads,
            long maxBytes,
            long availableBytes,
            @Nullable String advice,
            List<String> warnings) {}

    @Procedure(name = "kith.methods", mode = READ)
    @Description("A row for each job and method: its kind, mechanism, citation, cost and parameters.")
    public Stream<MethodRow> methods() {
        return Families.ALL.stream()
                .flatMap(family -> family.methods().stream().map(method -> describe(family, method)));
    }

    @Procedure(name = "kith.help", mode = READ)
    @Description("The rows of kith.methods for one method or job.")
    public Stream<MethodRow> help(@Name(value = "method", defaultValue = "") @Nullable String method) {
        return Refusal.plainly(() -> {
            String name = method == null ? "" : method.strip();
            // A job comes before a method of the same name.
            boolean isJob =
                    Families.ALL.stream().anyMatch(family -> family.job().equalsIgnoreCase(name));
            List<MethodRow> rows = methods()
                    .filter(row -> name.isEmpty() || name.equalsIgnoreCase(isJob ? row.job : row.method))
                    .toList();
            if (rows.isEmpty()) {
                List<String> names = methods()
                        .flatMap(row -> Stream.of(row.method, row.job))
                        .distinct()
                        .toList();
                throw new KithException(
                        "Kith has no method %s. %s",
                        Words.show(name), Words.suggest(ForeignNames.translateMethod(name), names, "methods and jobs"));
            }
            return rows.stream();
        });
    }

    @Procedure(name = "kith.version", mode = READ)
    @Description("Kith's version, whether SIMD is on, and its limits on threads and memory.")
    public Stream<VersionRow> version() {
        return Refusal.plainly(() -> {
            Host host = Host.get();
            boolean simd = Kernels.BEST.isSimd();
            return Stream.of(new VersionRow(
                    ResourceBundle.getBundle("dev.kith.kith").getString("version"),
                    simd,
                    host.cores.limit(),
                    host.memory.limit(),
                    host.memory.available(),
                    simd
                            ? null
                            : "For more speed, add server.jvm.additional=--add-modules=jdk.incubator.vector to neo4j.conf.",
                    List.of()));
        });
    }

    private static MethodRow describe(Family<?> family, Method<?> method) {
        Declaration declared = method.declaration();
        return new MethodRow(
                family.job(),
                declared.name(),
                Words.of(declared.kind()),
                declared.mechanism(),
                family.defaultFor(declared.kind()).filter(method::equals).isPresent(),
                declared.description(),
                declared.cost(),
                declared.citation(),
                declared.has(Trait.WEIGHTS),
                declared.has(Trait.DIRECTION),
                declared.has(Trait.ORDER_INDEPENDENT),
                declared.has(Trait.TRANSFERS),
                declared.has(Trait.SOFT),
                JobKeys.needs(declared).stream().map(Parameter::name).toList(),
                declared.parameters().stream().map(HelpProcedures::describe).toList(),
                List.of());
    }

    private static Map<String, @Nullable Object> describe(Parameter<?> parameter) {
        Object fallback = parameter.fallback();
        Map<String, @Nullable Object> map = new HashMap<>();
        map.put("name", parameter.name());
        map.put("accepts", parameter.accepts());
        map.put("default", fallback == null ? null : ConfigMaps.toCypher(fallback));
        map.put("description", parameter.help());
        return map;
    }
}
