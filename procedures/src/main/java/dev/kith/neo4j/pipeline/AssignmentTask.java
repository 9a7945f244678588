package dev.kith.neo4j.pipeline;

import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Method;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.output.Output;
import dev.kith.neo4j.projection.Stored;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;

/** What the jobs that put nodes or relationships in groups have in common. */
public abstract class AssignmentTask<S extends Summary> implements Task<Method<Assignment>, Assignment, S> {
    /** {@code ofTargets} holds only the items that get output. */
    public abstract void describeGroups(
            Request<?> request, Assignment result, Groups ofTargets, Scope scope, S summary);

    @Override
    public List<Output> outputs(Method<Assignment> method, Config config, List<String> properties) {
        List<Output> outputs = new ArrayList<>(
                List.of(new Output(properties.get(0), StoredValues.ValueType.INTEGER, OptionalInt.of(1))));
        if (properties.size() > 1) {
            outputs.add(new Output(properties.get(1), StoredValues.ValueType.FLOAT_LIST, OptionalInt.empty(), true));
        }
        return outputs;
    }

    @Override
    public List<Column> columns(Assignment result, List<String> properties) {
        List<Column> columns =
                new ArrayList<>(List.of(Column.ofGroups(properties.get(0), result.groups(), result.count())));
        float[][] memberships = result.memberships();
        if (properties.size() > 1 && memberships != null) {
            columns.add(new Column(properties.get(1), memberships));
        }
        return columns;
    }

    @Override
    public void describe(
            Request<Method<Assignment>> request, Assignment result, Scope scope, int[] targets, S summary) {
        Stored<?> stored = scope.stored();
        int[] groups = new int[stored.count()];
        Arrays.fill(groups, Assignment.NONE);
        for (int item : targets) {
            int position = stored.position(item);
            groups[item] = position < 0 ? Assignment.NONE : result.groups()[position];
        }
        summary.statistics = new TreeMap<>(result.statistics());
        describeGroups(request, result, Groups.of(groups, result.count()), scope, summary);
    }
}
