def test_a_shot_into_a_melee_can_blow_up_the_truck_that_handed_up_the_round(bare):
    bare("new ground:plain dice:table date:7/1944 first:allied; place SU-152 L5 id:su vca:nw; expose su")
    bare("place ZIS-5 K5 id:zis; supply zis su; place 4-6-7 K5 id:sq nation:german; place 6-2-8 K5 id:foe")
    bare("mark sq melee; mark foe melee; start phase:PFPh")
    reply = bare(f"fire su sq dice:2,4,3,2{',6,5' * 10}")
    assert (reply.answer["benefit"], "zis" in bare, bare.has("su", "prep-fire")) == (True, False, True)
