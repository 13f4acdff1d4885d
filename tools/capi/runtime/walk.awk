# Reads bevel.h, and writes a C function for each struct of reflection that visits all its fields.

function visit(type, value) {
    if (type in is_struct) return "walk_" type "(&" value ");"
    return (type == "char" ? "text(" : "number(") value ");"
}

# Only the next line tells whether a pointer is a list.
function settle(is_list) {
    if (pointer == "") return
    count = is_list ? "it->" pointer "_count" : "(it->" pointer " != NULL)"
    print "    number(" count ");"
    print "    for (size_t i = 0; i < " count "; i++) " visit(target, "it->" pointer "[i]")
    pointer = ""
}

/^typedef struct .* \{$/ {
    inside = 1
    print "static void walk_" $3 "(const " $3 " *it) {"
    next
}
!inside || /^ *\/\// || /const void/ { next }
/^\}/ {
    settle(0)
    print "}"
    sub(/;/, "", $2)
    is_struct[$2] = 1
    inside = 0
    if ($2 == "BevelReflection") exit
    next
}
{
    name = $NF
    gsub(/[*;]/, "", name)
    is_count = $1 == "size_t"
    settle(is_count)
    if (is_count) next
    if (sub(/\[3\]/, "", name)) print "    for (size_t i = 0; i < 3; i++) number(it->" name "[i]);"
    else if ($1 != "const") print "    " visit($1, "it->" name)
    else if ($2 == "char" && NF == 3) print "    text(it->" name ");"
    else { pointer = name; target = $2 }
}
