/** What a method declares once, what it is given and what it returns. */
@NullMarked
package dev.kith.method;

import org.jspecify.annotations.NullMarked;
