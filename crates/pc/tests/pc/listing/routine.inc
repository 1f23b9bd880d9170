routine:
        nop
        ret
