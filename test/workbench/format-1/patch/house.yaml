monsters: { hit_die: 6 }
