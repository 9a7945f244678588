package dev.kith.neo4j.compat;

import dev.kith.runtime.KithException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.gqlstatus.ErrorGqlStatusObject;
import org.neo4j.kernel.api.exceptions.Status;

/**
 * A {@link KithException} on its way to the client. Neo4j passes on the bare message only of an exception that has both
 * a Neo4j status and a GQL status; it puts a class name before that of any other.
 */
public final class Refusal extends RuntimeException implements Status.HasStatus, ErrorGqlStatusObject {
    private static final long serialVersionUID = 1;
    /** The GQL status of an error that a procedure defines itself. */
    private static final String GQL_STATUS = "52U00";

    private Refusal(KithException fault) {
        super(fault.getMessage(), fault);
    }

    /** Runs the body of a procedure. */
    public static <T> T plainly(Supplier<T> body) {
        try {
            return body.get();
        } catch (KithException fault) {
            throw new Refusal(fault);
        }
    }

    /** Wraps a {@link KithException}, and returns any other failure unchanged. */
    public static RuntimeException of(RuntimeException failure) {
        return failure instanceof KithException fault ? new Refusal(fault) : failure;
    }

    /** That of the Neo4j error behind it, if there is one, so that drivers still retry a transient failure. */
    @Override
    public Status status() {
        return Failures.findStatus(getCause()).orElse(Status.Procedure.ProcedureCallFailed);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    @Override
    public String legacyMessage() {
        return getMessage();
    }

    @Override
    public @Nullable ErrorGqlStatusObject gqlStatusObject() {
        return null;
    }

    @Override
    public String gqlStatus() {
        return GQL_STATUS;
    }

    @Override
    public String statusDescription() {
        return "error: procedure exception - " + getMessage();
    }
}
