package dev.kith.neo4j.pipeline;

import dev.kith.method.Config;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Size;
import dev.kith.neo4j.output.Output;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import java.util.List;

/** What the jobs that give vectors to nodes or relationships have in common. */
public abstract class VectorTask<S extends Summary> implements Task<Embedder, Embedding, S> {
    @Override
    public List<Output> outputs(Embedder method, Config config, List<String> properties) {
        StoredValues.ValueType type =
                method.givesCounts(config) ? StoredValues.ValueType.INTEGER_LIST : StoredValues.ValueType.FLOAT_LIST;
        return List.of(new Output(properties.get(0), type, method.width(config)));
    }

    @Override
    public List<Column> columns(Embedding result, List<String> properties) {
        long[][] counts = result.counts();
        return List.of(new Column(properties.get(0), counts != null ? counts : result.rows()));
    }

    @Override
    public long describingBytes(Size size) {
        return 0;
    }
}
