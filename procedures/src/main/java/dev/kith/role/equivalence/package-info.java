/** Roles that follow from a definition, and checks of any assignment against one. */
@NullMarked
package dev.kith.role.equivalence;

import org.jspecify.annotations.NullMarked;
