/** Tells whether an embedding holds communities or roles. */
@NullMarked
package dev.kith.analysis.diagnosis;

import org.jspecify.annotations.NullMarked;
