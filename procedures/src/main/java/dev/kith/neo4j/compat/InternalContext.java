package dev.kith.neo4j.compat;

import java.lang.reflect.Field;
import java.util.Optional;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.neo4j.internal.kernel.api.security.SecurityContext;
import org.neo4j.kernel.impl.security.User;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.memory.ProcedureMemory;

/** The injected components whose types are not public API. Neither needs an unrestricted setting. */
public abstract class InternalContext {
    @Context
    public ProcedureMemory memory;

    @Context
    public SecurityContext security;

    /** Empty if authentication is off. */
    public String getUsername() {
        return security.subject().executingUser();
    }

    /**
     * The id of the user who opened this connection, which outlives DROP USER and RENAME USER. The Community edition keeps
     * that user in a private field; any other subject gives none.
     */
    public Optional<String> findAuthenticatedUserId() {
        Object subject = security.subject();
        Field field = FieldUtils.getDeclaredField(subject.getClass(), "user", true);
        try {
            return field != null && !security.impersonating() && field.get(subject) instanceof User user
                    ? Optional.ofNullable(user.id())
                    : Optional.empty();
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public HeapTracker openHeapTracker() {
        return new HeapTracker(memory.newTracker());
    }
}
