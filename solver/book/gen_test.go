package book
import ("testing";"os")
func TestGen(t *testing.T){
 buildAt(t, smallPlan(), bookFixture)
 buildAt(t, Plan{Root: play("5x4", "333322441"), Depth: 3}.part(0,1), partFixture)
 p:=tempPath(t); interrupt(t, smallPlan(), p, 20)
 os.WriteFile(journalFixture, readBytes(t,journalPath(p))[:headerLength+20*recordLength],0o666)
}
