package dev.kith.neo4j.catalog;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.method.Words;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.runtime.KithException;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Admin;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Lets an administrator find and free the named graphs of all users. It reveals nothing of their contents. */
public class AdminProcedures extends ProcedureContext {
    /** A graph in the catalog. {@code username} is empty if authentication is off. */
    public record GraphRow(
            String database,
            String username,
            String graphName,
            long bytes,
            ZonedDateTime creationTime,
            List<String> warnings) {
        static GraphRow of(Catalog.OwnedGraph owned) {
            NamedGraph graph = owned.graph();
            return new GraphRow(
                    owned.owner().database(), owned.username(), graph.name, graph.bytes(), graph.createdAt, List.of());
        }
    }

    @Admin
    @Procedure(name = "kith.admin.graph.list", mode = READ)
    @Description("The named graphs of all users in all databases on this server, the largest first.")
    public Stream<GraphRow> listGraphs() {
        return Catalog.listAll().stream()
                .map(GraphRow::of)
                .sorted(Comparator.comparingLong(GraphRow::bytes)
                        .reversed()
                        .thenComparing(GraphRow::database)
                        .thenComparing(GraphRow::username)
                        .thenComparing(GraphRow::graphName));
    }

    @Admin
    @Procedure(name = "kith.admin.graph.drop", mode = READ)
    @Description("Frees a named graph of any user, in this database unless another is given.")
    public Stream<GraphRow> dropGraph(
            @Name("graphName") @Nullable String graphName,
            @Name("username") @Nullable String username,
            @Name(value = "database", defaultValue = "") @Nullable String databaseName) {
        return Refusal.plainly(() -> {
            String name = GraphProcedures.checked(graphName);
            String user = Objects.requireNonNullElse(username, "");
            String databaseToSearch =
                    databaseName == null || databaseName.isEmpty() ? database.databaseName() : databaseName;
            Catalog.OwnedGraph owned = Catalog.listAll().stream()
                    .filter(other -> other.graph().name.equals(name)
                            && other.username().equals(user)
                            && other.owner().database().equalsIgnoreCase(databaseToSearch))
                    .findFirst()
                    .orElseThrow(() -> new KithException(
                            "The user %s has no graph named %s in the database %s. kith.admin.graph.list gives all graphs.",
                            Words.show(user), Words.show(name), Words.show(databaseToSearch)));
            GraphRow row = GraphRow.of(owned);
            Catalog.remove(owned.owner(), name).ifPresent(NamedGraph::drop);
            return Stream.of(row);
        });
    }
}
