package dev.kith.neo4j.projection;

import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.neo4j.value.Tokens;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads node properties: from the named graph or the GDS graph if it has them, else from the store. */
public final class PropertyReader {

    private final Source source;
    private final Call call;
    private final List<String> properties;
    private final List<Object> samples;

    /** Finds a value of each property, or says that there is none. */
    public PropertyReader(List<String> properties, Source source) {
        this.source = source;
        this.call = source.call();
        this.properties = properties.stream().distinct().toList();
        this.samples = this.properties.stream()
                .map(property -> sample(property, source))
                .toList();
    }

    /** What {@link #columns} takes, if the other values are like the one found. */
    public long columnBytes(long nodes) {
        return nodes * samples.stream().mapToLong(StoredValues::bytes).sum();
    }

    /** The values as they are stored. The call has reserved {@link #columnBytes}; this adds what larger values take. */
    public List<Column> columns() {
        List<Column> columns = new ArrayList<>();
        Nodes nodes = source.nodes();
        AtomicLong spare = new AtomicLong(columnBytes(nodes.count()));
        for (String property : properties) {
            call.job.phase("reading " + property);
            Object[] values = new Object[nodes.count()];
            nodes.read(nodes.all(), (node, stored, reader) -> {
                values[node] = stored.getProperty(property, null);
                long bytes = values[node] == null ? 0 : StoredValues.bytes(values[node]);
                if (spare.addAndGet(-bytes) < 0) {
                    call.reservation.grow(bytes + Bytes.MEBIBYTE);
                    spare.addAndGet(bytes + Bytes.MEBIBYTE);
                }
            });
            columns.add(Column.ofHolders(property, values));
        }
        return columns;
    }

    /** One property as it is stored, null where a node lacks it. This reserves its own memory. */
    public static @Nullable Object[] values(String property, Source source) {
        PropertyReader reader = new PropertyReader(List.of(property), source);
        return source.column(property)
                .orElseGet(() -> {
                    source.call().reserveMore(reader.columnBytes(source.nodes().count()));
                    return reader.columns().get(0);
                })
                .values();
    }

    /** Some node's value. It refuses a property that no node has. */
    public static Object sample(String property, Source source) {
        if (!source.holds(property)) {
            Set<String> known = new HashSet<>(Tokens.properties(source.call().transaction));
            known.addAll(source.properties());
            Tokens.require(List.of(property), known, "property", "properties");
        }
        return source.sample(property)
                .orElseThrow(() -> new KithException(
                        "No node of the graph has the property %s. Check its name and the nodeLabels.",
                        Words.show(property)));
    }
}
